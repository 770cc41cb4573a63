// Decides when this browser syncs with the server, runs one sync at a time, and tries again after a failure.
import type { Session } from "@runner/protocol/accounts";
import { messageOf } from "@runner/protocol/failure";
import { ApiError, isAccessDenied } from "../api/client";
import { refreshSession, session } from "../api/session";
import { Store } from "../storage/store";
import { lastChangedName, owner } from "../storage/stored";
import { sendAnswers } from "./answers";
import { forgetRefusals, refusalReason, syncItems, wasRefused } from "./items";
import { queuedAnswers, queueItem, unsentItemNames } from "./outbox";
import { watchOwner } from "./ownerChange";
import { senderForCurrentOwner } from "./sending";
import { ANONYMOUS, isItem } from "./storedNames";
import { trustUnconfirmedAnswers } from "./unconfirmedAnswers";

/** How long a change waits, so that one request carries many keystrokes. */
const AFTER_CHANGE_MS = 1000;
const RETRY_MS = 5000;
/** How long a page that is in view can go on showing someone's work after their session has ended. */
const POLL_MS = 20_000;

/** Why the last sync failed, or "". */
export const syncProblem = new Store("");

let timer: number | undefined;
let lastSync = Promise.resolve();

/** Whether answers can be marked now. */
export function canSend({ account, reading }: Session): boolean {
  const sessionIsOwners = (account?.handle ?? ANONYMOUS) === owner.get();
  return sessionIsOwners && (account !== null || reading === "open");
}

async function syncOnce(): Promise<void> {
  if (!session.get()) await refreshSession();
  const current = session.get();
  if (!current) throw new Error("The server did not answer.");
  if (!canSend(current)) return;

  const send = senderForCurrentOwner();
  await sendAnswers(send, current.account !== null);
  if (!current.account) return;
  await syncItems(send, current.account.email);

  const unsent = unsentItemNames();
  const moreToSend = queuedAnswers().length > 0 || !unsent.every(wasRefused);
  if (moreToSend) scheduleSync(AFTER_CHANGE_MS);
  const refused = unsent.find(wasRefused);
  if (refused) throw new Error(`One item (${refused}) was refused. ${refusalReason(refused)}`);
}

/** It does nothing if a sync is scheduled already. */
function scheduleSync(delayMs: number): void {
  timer ??= window.setTimeout(() => void sync(), delayMs);
}

function onFailure(error: unknown): void {
  const sessionEnded = error instanceof ApiError && isAccessDenied(error.status);
  if (!sessionEnded) trustUnconfirmedAnswers();
  syncProblem.set(messageOf(error));
  scheduleSync(RETRY_MS);
}

/** Sends what is waiting, and fetches what other browsers have changed. It never rejects, and retries by itself. */
export function sync(): Promise<void> {
  window.clearTimeout(timer);
  timer = undefined;
  lastSync = lastSync.then(syncOnce).then(() => syncProblem.set(""), onFailure);
  return lastSync;
}

function onStoredValueChange(): void {
  const name = lastChangedName.get();
  if (owner.get() === ANONYMOUS || !isItem(name)) return;
  queueItem(name);
  scheduleSync(AFTER_CHANGE_MS);
}

/** A page that is being hidden may be about to close, so it sends at once what it was going to send soon. */
function onVisibilityChange(): void {
  if (!document.hidden) void refreshSession();
  else if (timer !== undefined) void sync();
}

function poll(): void {
  if (document.hidden || owner.get() === ANONYMOUS) return;
  // There may be room by now for what was over the account's limit.
  forgetRefusals();
  scheduleSync(0);
}

/** Syncing goes on for as long as the page is open. Every refresh of the session is followed by a sync. */
export function startSyncing(): void {
  watchOwner();
  session.subscribe(() => scheduleSync(syncProblem.get() ? RETRY_MS : 0));
  lastChangedName.subscribe(onStoredValueChange);
  window.addEventListener("focus", () => void refreshSession());
  window.addEventListener("online", () => void refreshSession());
  window.addEventListener("pageshow", ({ persisted }) => {
    // The Back button has brought the page out of the browser's cache.
    if (persisted) void refreshSession();
  });
  document.addEventListener("visibilitychange", onVisibilityChange);
  window.setInterval(poll, POLL_MS);
  void sync();
}
