// What has happened to the reader's account without their doing. It lasts through a reload, until it is dismissed.
import { Store } from "../storage/store";

const KEY = "hotpath:notice";
export const NOTICES = {
  "signed-out": "You have been signed out. Your work is kept, and comes back when you sign in again.",
  "earlier-account":
    "Your earlier account was lost when the server was restored from a backup. Its work has been added to this one.",
};
type Notice = keyof typeof NOTICES;

export const notice = new Store<Notice | undefined>(undefined);

/** Undefined takes the notice away. */
export function announce(next: Notice | undefined): void {
  notice.set(next);
  try {
    if (next) sessionStorage.setItem(KEY, next);
    else sessionStorage.removeItem(KEY);
  } catch {
    // Then it lasts only as long as this page.
  }
}

export function withdraw(outdated: Notice): void {
  if (notice.get() === outdated) announce(undefined);
}

export function recallNotice(): void {
  try {
    const kept = sessionStorage.getItem(KEY);
    if (kept !== null && kept in NOTICES) notice.set(kept as Notice);
  } catch {
    // A browser that refuses storage has kept none.
  }
}
