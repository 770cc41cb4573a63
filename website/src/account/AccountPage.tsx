// The page on which someone signs out, joins a class, changes their details or deletes their account.
import type { Account, Membership, Session } from "@runner/protocol/accounts";
import type { ReactNode } from "react";
import { api } from "../api/client";
import { API, refreshSession, session } from "../api/session";
import { ActionButton } from "../forms/ActionButton";
import { Field, NewPasswordField } from "../forms/fields";
import { Form, type FormValues } from "../forms/Form";
import { useStore } from "../storage/store";
import { syncProblem } from "../sync/sync";
import { Page } from "../ui/Page";
import { SignedIn } from "./SignedIn";
import { deleteAccount, signOut } from "./signOut";

/** The session has the account's name, email and classes, so it is fetched again after each change. */
async function changeAccount(method: string, path: string, values: FormValues): Promise<void> {
  await api(method, path, values);
  await refreshSession();
}

/** The server ends all of the account's sessions, and gives this browser a new one. */
async function changePassword(values: FormValues): Promise<void> {
  session.set(await api<Session>("POST", "me/password", values));
}

function AccountSettings({ account, classes }: { account: Account; classes: Membership[] }): ReactNode {
  const problem = useStore(syncProblem, "");
  return (
    <>
      <div className="line">
        <span>
          Signed in as <strong>{account.email}</strong>.
        </span>
        <ActionButton onClick={signOut}>Sign out</ActionButton>
      </div>
      {problem && <p className="problem">Your latest work is in this browser, but not yet on the server. {problem}</p>}

      <h2>Classes</h2>
      <p>{classes.map(({ name, role }) => `${name} (${role})`).join(", ") || "You are in no class."}</p>
      <Form
        inline
        submitLabel="Join"
        successMessage="Joined."
        onSubmit={(values) => changeAccount("POST", "me/classes", values)}
      >
        <Field label="Class code" name="code" autoComplete="off" />
      </Form>

      <h2>Name</h2>
      <Form
        inline
        keepValues
        submitLabel="Save"
        successMessage="Saved."
        onSubmit={(values) => changeAccount("PATCH", "me", values)}
      >
        <Field label="Your name" name="name" defaultValue={account.name} autoComplete="name" />
      </Form>

      <h2>Email</h2>
      <Form
        submitLabel="Change the email"
        successMessage="Changed. Sign in with it from now on."
        onSubmit={(values) => changeAccount("POST", "me/email", values)}
      >
        <p>You sign in with this email. If you are on a class’s roster, its gradebook keeps the roster’s email.</p>
        <Field label="New email" name="email" inputMode="email" autoComplete="email" />
        <Field label="Password, to confirm" name="password" type="password" autoComplete="current-password" />
      </Form>

      <h2>Password</h2>
      <Form
        submitLabel="Change the password"
        successMessage="Changed. Your other browsers are signed out."
        onSubmit={changePassword}
      >
        <Field label="Current password" name="current" type="password" autoComplete="current-password" />
        <NewPasswordField label="New password" />
      </Form>

      <h2>Your data</h2>
      <p>
        Your instructors see your answers and submissions. They see your feedback without your name, and never your
        drafts.{" "}
        <a className="inline-link" href={`${API}me/export`}>
          Download all of it
        </a>
        .
      </p>
      <details>
        <summary>Delete my account</summary>
        <Form danger submitLabel="Delete everything" onSubmit={({ password = "" }) => deleteAccount(password)}>
          <p>This removes your answers, submissions, drafts and grades from every class. It cannot be undone.</p>
          <Field label="Your password" name="password" type="password" autoComplete="current-password" />
        </Form>
      </details>
    </>
  );
}

export default function AccountPage(): ReactNode {
  return (
    <Page title="Your account">
      <SignedIn>{(account, { classes }) => <AccountSettings account={account} classes={classes} />}</SignedIn>
    </Page>
  );
}
