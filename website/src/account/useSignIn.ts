// Holds the state of the sign-in page: which form it shows, and what happens when each form is submitted.
import { useLocation } from "@docusaurus/router";
import type { Account, CodeOrToken, LinkInfo, Session } from "@runner/protocol/accounts";
import { useState } from "react";
import { api } from "../api/client";
import { session, useSession } from "../api/session";
import type { FormValues } from "../forms/Form";
import { importAnonymousWork } from "../sync/anonymousWork";
import { sync } from "../sync/sync";
import { useLinkInfo } from "./useLinkInfo";

type Mode = "sign-in" | "register";

export interface SignInState {
  /** The class code and the link's token, from the page's address. */
  code: string | null;
  token: string | null;
  link: ReturnType<typeof useLinkInfo>;
  /** Whether that code or link gives something to accept. */
  hasOffer: boolean;
  /** The page that the visitor came from. */
  returnUrl: string | undefined;
  /** Whether the course can be read without an account. */
  readingIsOpen: boolean;
  /** The account that is signed in already, until the visitor chooses to use another. */
  currentAccount: Account | undefined;
  mode: Mode;
  setMode(mode: Mode): void;
  /** Whether the work that was done in this browser without an account is to be added to the account. */
  importsWork: boolean;
  setImportsWork(importsWork: boolean): void;
  continueWithCurrentAccount(): Promise<void>;
  /** Takes the session that the right password has opened. */
  finishSignIn(opened: Session): Promise<void>;
  register(values: FormValues): Promise<void>;
  resetPassword(values: FormValues): Promise<void>;
}

/** The address in the query's `next`, but only if it is on this site. */
function returnUrlIn(search: string): string | undefined {
  const { origin } = window.location;
  const next = new URLSearchParams(search).get("next");
  if (!next || !URL.canParse(next, origin)) return undefined;
  const url = new URL(next, origin);
  return url.origin === origin ? url.href : undefined;
}

function homePathOf({ account }: Session, link: LinkInfo | undefined): string {
  const linkMakesInstructor = link !== undefined && link.purpose !== "reset" && link.invitedTo?.role !== "student";
  return account?.role === "instructor" || linkMakesInstructor ? "/teach/" : "/progress/";
}

export function useSignIn(): SignInState {
  const { search, hash } = useLocation();
  const fragment = new URLSearchParams(hash.slice(1));
  const token = fragment.get("link");
  const code = fragment.get("code");
  const returnUrl = returnUrlIn(search);
  const link = useLinkInfo(token);
  const currentSession = useSession();
  const [chosenMode, setChosenMode] = useState<Mode>();
  const [importsWork, setImportsWork] = useState(true);

  let offer: CodeOrToken | undefined;
  if (link.info && token) offer = { token };
  else if (code) offer = { code };
  const defaultMode = offer ? "register" : "sign-in";

  const enterSite = async (opened: Session, toAccept?: CodeOrToken): Promise<void> => {
    session.set(opened);
    if (toAccept) await api("POST", "me/classes", toAccept);
    // The first sync fetches the account's own work, and the second sends what has been added to it.
    await sync();
    if (importsWork) importAnonymousWork();
    await sync();
    window.location.assign(returnUrl ?? homePathOf(opened, link.info));
  };

  const continueWithCurrentAccount = async (): Promise<void> => {
    if (currentSession) await enterSite(currentSession, offer);
  };

  const finishSignIn = async (opened: Session): Promise<void> => {
    session.set(opened);
    const invitation = link.info?.invitedTo ? await link.refresh() : undefined;
    // Going back to the current account makes the page ask what to do about the invitation.
    if (invitation?.someoneElses) setChosenMode(undefined);
    else await enterSite(opened, offer);
  };

  const register = async ({ code: typedCode = "", ...person }: FormValues): Promise<void> => {
    const entry = link.info ? offer : { code: typedCode };
    await enterSite(await api<Session>("POST", "accounts", { ...person, entry }));
  };

  const resetPassword = async ({ password }: FormValues): Promise<void> => {
    await enterSite(await api<Session>("POST", "links/reset", { token, password }));
  };

  return {
    code,
    token,
    link,
    hasOffer: offer !== undefined,
    returnUrl,
    readingIsOpen: currentSession?.reading === "open",
    currentAccount: chosenMode ? undefined : (currentSession?.account ?? undefined),
    mode: chosenMode ?? defaultMode,
    setMode: setChosenMode,
    importsWork,
    setImportsWork,
    continueWithCurrentAccount,
    finishSignIn,
    register,
    resetPassword,
  };
}
