// Holds a notice of what has happened to the reader's account without their doing. It outlasts a reload, until dismissed.
import { Store } from "../storage/store";

const KEY = "hotpath:notice";
export const NOTICE_TEXTS = {
  "signed-out": "You have been signed out. Your work is kept, and comes back when you sign in again.",
  "earlier-account":
    "Your earlier account was lost when the server was restored from a backup. Its work has been added to this one.",
};
type Notice = keyof typeof NOTICE_TEXTS;

export const notice = new Store<Notice | undefined>(undefined);

/** Undefined takes the notice away. */
export function setNotice(next: Notice | undefined): void {
  notice.set(next);
  try {
    if (next) sessionStorage.setItem(KEY, next);
    else sessionStorage.removeItem(KEY);
  } catch {
    // Then it lasts only as long as this page.
  }
}

export function clearNoticeIf(outdated: Notice): void {
  if (notice.get() === outdated) setNotice(undefined);
}

/** Brings back the notice that the tab had before it was reloaded. */
export function restoreNotice(): void {
  try {
    const stored = sessionStorage.getItem(KEY);
    if (stored !== null && stored in NOTICE_TEXTS) notice.set(stored as Notice);
  } catch {
    // A browser that refuses storage has kept none.
  }
}
