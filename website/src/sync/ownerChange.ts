// Keeps one person's work from the next one's when a session ends while the page is open, as on a shared computer.
//
// The session is who the server says is signed in. The owner is whose part of the browser's storage the page shows.
import { refreshSession, session, signedInHandle } from "../api/session";
import { storageFailed } from "../storage/safeLocalStorage";
import { owner, setOwner } from "../storage/stored";
import { clearNoticeIf, restoreNotice, setNotice } from "./notice";
import { ANONYMOUS } from "./storedNames";
import { makeUnconfirmedAnswersAnonymous } from "./unconfirmedAnswers";

/** The handle of the last account that the server confirmed to this page. */
let confirmedHandle = ANONYMOUS;

/** The owner follows the session. What the last owner stored stays under their handle, out of sight, until they return. */
function onSessionChange(): void {
  const handle = signedInHandle();
  if (handle !== ANONYMOUS) clearNoticeIf("signed-out");
  else if (owner.get() !== ANONYMOUS) setNotice("signed-out");
  setOwner(handle);
  confirmedHandle = handle;
}

/** Another tab can change the owner too. */
function onOwnerChange(): void {
  makeUnconfirmedAnswersAnonymous();
  if (owner.get() !== signedInHandle()) void refreshSession();
  // An editor's undo history, a result or an open submission would still show the last person's code.
  const hadAnotherOwner = confirmedHandle !== ANONYMOUS && confirmedHandle !== owner.get();
  const showsTheirWork = hadAnotherOwner && !window.location.pathname.startsWith("/sign-in");
  // If the browser has refused to store some work, this page has the only copy.
  if (showsTheirWork && !storageFailed.get()) window.location.reload();
}

/** For someone who has signed out themselves, and whose page is about to go. It causes no notice and no reload. */
export function clearOwnerQuietly(): void {
  confirmedHandle = ANONYMOUS;
  setOwner(ANONYMOUS);
}

export function watchOwner(): void {
  restoreNotice();
  session.subscribe(onSessionChange);
  owner.subscribe(onOwnerChange);
}
