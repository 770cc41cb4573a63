// The page on which people sign in, make an account or use a link.
import Head from "@docusaurus/Head";
import { useLocation } from "@docusaurus/router";
import useIsBrowser from "@docusaurus/useIsBrowser";
import type { CodeOrToken, LinkInfo, Session } from "@runner/protocol/accounts";
import { messageOf } from "@runner/protocol/failure";
import { type ReactNode, useEffect, useState } from "react";
import { api } from "../api/client";
import { session, useSession } from "../api/session";
import { Field, NewPasswordField } from "../forms/fields";
import { Form } from "../forms/Form";
import { adoptWork, unownedWork } from "../sync/anonymousWork";
import { sync } from "../sync/sync";
import { OthersInvitation } from "./OthersInvitation";
import styles from "./SignIn.module.css";

/** Only a place on this site. */
function nextFrom(search: string): string | undefined {
  const next = new URLSearchParams(search).get("next");
  const url = next && URL.canParse(next, window.location.origin) ? new URL(next, window.location.origin) : undefined;
  return url?.origin === window.location.origin ? url.href : undefined;
}

interface LinkState {
  info?: LinkInfo;
  problem?: string;
}

/** What the link is for. `inspect` asks again, as whose invitation it is depends on who is signed in. */
function useLink(token: string | null): LinkState & { inspect: () => Promise<LinkInfo> } {
  const [state, setState] = useState<LinkState & { token?: string | null }>({});
  useEffect(() => {
    if (!token) return;
    api<LinkInfo>("POST", "links/inspect", { token }).then(
      (info) => setState({ token, info }),
      (error: unknown) => setState({ token, problem: messageOf(error) }),
    );
  }, [token]);
  const inspect = async (): Promise<LinkInfo> => {
    const info = await api<LinkInfo>("POST", "links/inspect", { token });
    setState({ token, info });
    return info;
  };
  return state.token === token ? { ...state, inspect } : { inspect };
}

/** It shows only once it has been on the page for a while, which is when a sign-in is waiting for its turn. */
function SlowNotice(): ReactNode {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), 2000);
    return () => clearTimeout(timer);
  }, []);
  return (
    <p className="aside" aria-live="polite">
      {slow && "Still checking. After many wrong passwords, each try takes up to half a minute."}
    </p>
  );
}

function headingOf(info: LinkInfo | undefined, registering: boolean): string {
  if (info?.invitedTo) return `${info.invitedTo.role === "student" ? "Join" : "Help teach"} ${info.invitedTo.name}`;
  if (info) return info.purpose === "reset" ? "Choose a new password" : "Become an instructor";
  return registering ? "Join a class" : "Sign in";
}

function Forms(): ReactNode {
  const { search, hash } = useLocation();
  const given = new URLSearchParams(hash.slice(1));
  const token = given.get("link");
  const code = given.get("code");
  const { info, problem, inspect } = useLink(token);
  const known = useSession();
  const [chosen, choose] = useState<boolean>();
  const [{ answers, others }] = useState(unownedWork);
  const [mine, setMine] = useState(true);
  const [checking, setChecking] = useState(false);
  const registering = chosen ?? Boolean(info ?? code);
  const entry: CodeOrToken | undefined = info && token ? { token } : code ? { code } : undefined;

  const arrive = async (opened: Session, joining?: CodeOrToken): Promise<void> => {
    session.set(opened);
    if (joining) await api("POST", "me/classes", joining);
    await sync();
    if (mine) adoptWork();
    await sync();
    const teaches =
      opened.account?.role === "instructor" || (info && info.purpose !== "reset" && info.invitedTo?.role !== "student");
    window.location.assign(nextFrom(search) ?? (teaches ? "/teach/" : "/progress/"));
  };

  const signIn = async (fields: Record<string, string>): Promise<void> => {
    setChecking(true);
    const opened = await api<Session>("POST", "session", fields).finally(() => setChecking(false));
    session.set(opened);
    if (info?.invitedTo && (await inspect()).someoneElses) choose(undefined);
    else await arrive(opened, entry);
  };

  const asking = known?.account && chosen === undefined;
  const body = (): ReactNode => {
    if (info?.purpose === "reset") {
      return (
        <Form
          submitLabel="Set the password"
          onSubmit={async ({ password }) => arrive(await api("POST", "links/reset", { token, password }))}
        >
          <Field label="Email" name="email" value={info.email} autoComplete="username" readOnly />
          <NewPasswordField />
        </Form>
      );
    }
    if (known?.account && asking && token && info?.someoneElses) {
      return <OthersInvitation account={known.account} info={info} token={token} onRegister={() => choose(true)} />;
    }
    if (known?.account && asking) {
      return (
        <Form submitLabel={entry ? "Accept" : "Continue"} onSubmit={() => arrive(known, entry)}>
          <p>
            You are signed in as {known.account.name} ({known.account.email}).
            {entry && " If that is not you, use another account."}
          </p>
        </Form>
      );
    }
    if (!registering) {
      return (
        <Form key="in" submitLabel="Sign in" onSubmit={signIn}>
          <Field label="Email" name="email" inputMode="email" autoComplete="username" />
          <Field label="Password" name="password" type="password" autoComplete="current-password" />
          {checking && <SlowNotice />}
        </Form>
      );
    }
    const register = async ({ code = "", ...person }: Record<string, string>): Promise<void> =>
      arrive(await api("POST", "accounts", { ...person, entry: info ? entry : { code } }));
    return (
      <Form key="new" submitLabel="Make my account" onSubmit={register}>
        {!info && <Field label="Class code" name="code" defaultValue={code ?? ""} autoComplete="off" />}
        <Field label="Name" name="name" defaultValue={info?.name} autoComplete="name" />
        <Field label="Email" name="email" defaultValue={info?.email} inputMode="email" autoComplete="username" />
        <NewPasswordField />
      </Form>
    );
  };

  const otherWay = (): { label: string; registers: boolean } => {
    if (asking && info?.someoneElses) return { label: "Sign in to another account", registers: false };
    if (asking) return { label: "Use another account", registers: registering };
    if (registering) return { label: "I have an account", registers: false };
    return { label: info ? "I am new here" : "I am new, and have a class code", registers: true };
  };

  if (token && !info && !problem) return null;
  const other = otherWay();
  return (
    <>
      <h1>{headingOf(info, registering)}</h1>
      {problem && (
        <p role="alert" className="problem">
          {problem}
        </p>
      )}
      {answers + others > 0 && !(asking && info?.someoneElses) && (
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
          <button type="button" className="inline-link" onClick={() => choose(other.registers)}>
            {other.label}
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
