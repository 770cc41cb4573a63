import Head from "@docusaurus/Head";
import { useLocation } from "@docusaurus/router";
import useIsBrowser from "@docusaurus/useIsBrowser";
import type { Entry, LinkInfo, Session } from "@runner/protocol/accounts";
import { messageOf } from "@runner/protocol/failure";
import { type ReactNode, useEffect, useState } from "react";
import { Field, Form, NewPasswordField } from "../forms/Form";
import { adoptWork, unownedWork } from "./adoption";
import { api } from "./api";
import { session, useSession } from "./session";
import styles from "./SignIn.module.css";
import { sync } from "./sync";

/** Only a place on this site. */
function nextFrom(search: string): string | undefined {
  const next = new URLSearchParams(search).get("next");
  const url = next && URL.canParse(next, window.location.origin) ? new URL(next, window.location.origin) : undefined;
  return url?.origin === window.location.origin ? url.href : undefined;
}

function useLink(token: string | null): { info?: LinkInfo; problem?: string } {
  const [state, setState] = useState<{ token?: string; info?: LinkInfo; problem?: string }>({});
  useEffect(() => {
    if (!token) return;
    api<LinkInfo>("POST", "links/inspect", { token }).then(
      (info) => setState({ token, info }),
      (error: unknown) => setState({ token, problem: messageOf(error) }),
    );
  }, [token]);
  return state.token === token ? state : {};
}

function headingOf(info: LinkInfo | undefined, registering: boolean): string {
  if (info?.invitedTo) return `${info.invitedTo.role === "student" ? "Join" : "Help teach"} ${info.invitedTo.name}`;
  if (info) return info.purpose === "reset" ? "Choose a new password" : "Become an instructor";
  return registering ? "Join a class" : "Sign in";
}

function Forms(): ReactNode {
  const { search, hash } = useLocation();
  const given = new URLSearchParams(hash.slice(1));
  const [token, code] = [given.get("link"), given.get("code")];
  const { info, problem } = useLink(token);
  const known = useSession();
  const [chosen, choose] = useState<boolean>();
  const [{ answers, others }] = useState(unownedWork);
  const [mine, setMine] = useState(true);
  const registering = chosen ?? Boolean(info ?? code);
  const entry: Entry | undefined = info && token ? { token } : code ? { code } : undefined;

  const arrive = async (opened: Session, joining?: Entry): Promise<void> => {
    session.set(opened);
    if (joining) await api("POST", "me/classes", joining);
    await sync();
    if (mine) adoptWork();
    await sync();
    const teaches =
      opened.account?.role === "instructor" || (info && info.purpose !== "reset" && info.invitedTo?.role !== "student");
    window.location.assign(nextFrom(search) ?? (teaches ? "/teach/" : "/progress/"));
  };

  const body = (): ReactNode => {
    if (info?.purpose === "reset") {
      return (
        <Form
          action="Set the password"
          onSubmit={async ({ password }) => arrive(await api("POST", "links/reset", { token, password }))}
        >
          <Field label="Email" name="email" value={info.email} autoComplete="username" readOnly />
          <NewPasswordField />
        </Form>
      );
    }
    if (known?.account && chosen === undefined) {
      return (
        <Form action={entry ? "Accept" : "Continue"} onSubmit={() => arrive(known, entry)}>
          <p>
            You are signed in as {known.account.name} ({known.account.email}).
          </p>
        </Form>
      );
    }
    if (!registering) {
      return (
        <Form
          key="in"
          action="Sign in"
          onSubmit={async (fields) => arrive(await api("POST", "session", fields), entry)}
        >
          <Field label="Email" name="email" inputMode="email" autoComplete="username" />
          <Field label="Password" name="password" type="password" autoComplete="current-password" />
        </Form>
      );
    }
    const register = async ({ code = "", ...person }: Record<string, string>): Promise<void> =>
      arrive(await api("POST", "accounts", { ...person, entry: info ? entry : { code } }));
    return (
      <Form key="new" action="Make my account" onSubmit={register}>
        {!info && <Field label="Class code" name="code" defaultValue={code ?? ""} autoComplete="off" />}
        <Field label="Name" name="name" defaultValue={info?.name} autoComplete="name" />
        <Field label="Email" name="email" defaultValue={info?.email} inputMode="email" autoComplete="username" />
        <NewPasswordField />
      </Form>
    );
  };

  if (token && !info && !problem) return null;
  const asking = known?.account && chosen === undefined;
  return (
    <>
      <h1>{headingOf(info, registering)}</h1>
      {problem && (
        <p role="alert" className="problem">
          {problem}
        </p>
      )}
      {answers + others > 0 && (
        <label className={styles.work}>
          <input type="checkbox" checked={mine} onChange={({ target }) => setMine(target.checked)} />
          <span>
            The work in this browser is mine: add it to my account.
            {answers > 0 &&
              ` It has ${answers === 1 ? "an answer" : `${answers} answers`}, and first answers are graded.`}
          </span>
        </label>
      )}
      {body()}
      <div className={styles.others}>
        {info?.purpose !== "reset" && (
          <button type="button" className="inline-link" onClick={() => choose(asking ? registering : !registering)}>
            {asking
              ? "Use another account"
              : registering
                ? "I have an account"
                : info
                  ? "I am new here"
                  : "I am new, and have a class code"}
          </button>
        )}
        {known?.reading === "open" && (
          <a className="inline-link" href={nextFrom(search) ?? "/"}>
            Just read
          </a>
        )}
      </div>
    </>
  );
}

/** It stands alone, without the site's navigation, as it is the one page of a closed course that anyone may load. */
export default function SignIn(): ReactNode {
  return (
    <main className={styles.page}>
      <Head>
        <title>Sign in | Hotpath</title>
      </Head>
      <div className={styles.card}>
        <p className={styles.brand}>
          <img src="/logo.svg" alt="" width={26} height={26} /> Hotpath
        </p>
        {useIsBrowser() && <Forms />}
        <noscript>Signing in needs JavaScript.</noscript>
      </div>
    </main>
  );
}
