// The content of the sign-in page: a heading, the form, and the other ways to go on.
import { type ReactNode, useState } from "react";
import { ProblemMessage } from "../forms/ProblemMessage";
import { countAnonymousWork } from "../sync/anonymousWork";
import styles from "./SignIn.module.css";
import { SignInForm } from "./SignInForm";
import { type SignInState, useSignIn } from "./useSignIn";

function headingOf({ link: { info }, mode }: SignInState): string {
  if (info?.invitedTo) return `${info.invitedTo.role === "student" ? "Join" : "Help teach"} ${info.invitedTo.name}`;
  if (info) return info.purpose === "reset" ? "Choose a new password" : "Become an instructor";
  return mode === "register" ? "Join a class" : "Sign in";
}

/** The button below the form, and the mode that it switches to. */
function alternativeTo({ link: { info }, currentAccount, mode }: SignInState): {
  label: string;
  mode: SignInState["mode"];
} {
  if (currentAccount && info?.someoneElses) return { label: "Sign in to another account", mode: "sign-in" };
  if (currentAccount) return { label: "Use another account", mode };
  if (mode === "register") return { label: "I have an account", mode: "sign-in" };
  return { label: info ? "I am new here" : "I am new, and have a class code", mode: "register" };
}

export function SignInPanel(): ReactNode {
  const state = useSignIn();
  // It is counted once, so that the checkbox stays while the work is being moved.
  const [{ answers, items }] = useState(countAnonymousWork);
  const { link, currentAccount } = state;
  if (link.loading) return null;

  const showsSomeoneElsesInvitation = currentAccount && link.info?.someoneElses;
  const offersImport = answers + items > 0 && !showsSomeoneElsesInvitation;
  const answerCount = answers === 1 ? "an answer" : `${answers} answers`;
  const alternative = alternativeTo(state);
  return (
    <>
      <h1>{headingOf(state)}</h1>
      <ProblemMessage>{link.problem}</ProblemMessage>
      {offersImport && (
        <label className={styles.work}>
          <input
            type="checkbox"
            checked={state.importsWork}
            onChange={({ target }) => state.setImportsWork(target.checked)}
          />
          <span>
            The work in this browser is mine: add it to my account.
            {answers > 0 && ` It has ${answerCount}, and first answers are graded.`}
          </span>
        </label>
      )}
      <SignInForm state={state} />
      <div className={styles.others}>
        {link.info?.purpose !== "reset" && (
          <button type="button" className="inline-link" onClick={() => state.setMode(alternative.mode)}>
            {alternative.label}
          </button>
        )}
        {state.readingIsOpen && (
          <a className="inline-link" href={state.returnUrl ?? "/"}>
            Just read
          </a>
        )}
      </div>
    </>
  );
}
