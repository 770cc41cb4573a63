// Keeps this browser and the server in step: sends what is unsent, and takes in what other browsers have changed.
import type { Session } from "@runner/protocol/accounts";
import { messageOf } from "@runner/protocol/failure";
import type { Item, Synced } from "@runner/protocol/items";
import type { Marked, Unmarked } from "@runner/protocol/learning";
import { ApiError } from "../api/client";
import { refreshSession, session } from "../api/session";
import { refetchAll } from "../api/useApi";
import { Store } from "../storage/store";
import { lastChangedName, namesStored, owner, readStored, writeStored } from "../storage/stored";
import { isSynced, isUnsent, queuedAnswers, queueItem, UNSENT_ANSWER, UNSENT_ITEM } from "./outbox";
import { trustUntriedAnswers, watchOwner } from "./ownerChange";
import { exchangeReceipts } from "./receipts";
import { recoverFromRestore } from "./recovery";
import { inBatches, type Send, sendAsOwner, sendEach } from "./sending";
import { changeSyncState, noteWrittenTimes, syncState } from "./syncState";

const PAUSE_MS = 1000;
const RETRY_MS = 5000;
/** How long a page that is in view can go on showing someone's work after their session has ended. */
const CHECK_MS = 20_000;

/** Why the last attempt to reach the server failed, or "". */
export const syncProblem = new Store("");

/** The values that the server has refused, by name. Each stays in this browser, and is not sent again as it is. */
const refusals = new Map<string, { text: string; reason: string }>();

const textOf = (name: string): string => JSON.stringify(readStored(name) ?? null);
const unsentItems = (): string[] => namesStored(UNSENT_ITEM).map((flag) => flag.slice(UNSENT_ITEM.length));
const wasRefused = (name: string): boolean => refusals.get(name)?.text === textOf(name);

/** What came of an answer without an account, if it should wait for one. */
function outcomeOf(result: Marked | Unmarked): "marked" | "refused" | undefined {
  if ("mark" in result) return "marked";
  return result.reason === "sign-in" ? "refused" : undefined;
}

async function sendAnswers(send: Send, signedIn: boolean): Promise<void> {
  for (;;) {
    const [answers] = inBatches(queuedAnswers().filter(({ outcome }) => signedIn || !outcome));
    if (!answers) return;
    const results = await send<(Marked | Unmarked)[]>("answers", { answers });
    answers.forEach((given, at) => {
      const result = results[at] as Marked | Unmarked;
      const outcome = signedIn ? undefined : outcomeOf(result);
      writeStored(UNSENT_ANSWER + given.id, outcome && { ...given, outcome });
      writeStored(`marked:${given.key}`, result);
    });
  }
}

function takeInItems({ items, written, revision }: Synced): void {
  const settled = items.filter(({ name }) => !isUnsent(name));
  for (const { name, value } of settled) writeStored(name, value ?? undefined);
  noteWrittenTimes(Object.fromEntries(settled.map(({ name }) => [name, written[name] ?? revision])));
  // What was not taken in has to stay unseen, so that the server sets it aside when ours arrives.
  if (settled.length === items.length) changeSyncState({ since: revision });
}

/** `complete` says that these are all of the answers that the server has. */
function takeInAnswers(answers: Marked[], complete: boolean): void {
  const waiting = new Set(queuedAnswers().map(({ key }) => key));
  for (const marked of answers.filter(({ key }) => !waiting.has(key))) {
    writeStored(`marked:${marked.key}`, marked);
    writeStored(`answer:${marked.key}`, marked.answer);
  }
  if (!complete) return;
  // Sending such an answer again would make it a first try, made today.
  const known = new Set([...waiting, ...answers.map(({ key }) => key)]);
  for (const name of namesStored("marked:")) {
    const reply = readStored<Marked | Unmarked>(name);
    if (reply && "mark" in reply && !known.has(reply.key)) writeStored(name, { key: reply.key, reason: "lost" });
  }
}

/** Sends these items, and takes in whatever has changed on the server. */
async function exchange(send: Send, email: string, items: Item[]): Promise<Synced> {
  const { browser, since, epoch = 0 } = changeSyncState({ email });
  let synced = await send<Synced>("me/sync", { browser, since, items });
  // It may have been edited meanwhile, and by another tab whose request has overtaken this one.
  for (const { name, value } of items) {
    const acknowledged = textOf(name) === JSON.stringify(value);
    writeStored(UNSENT_ITEM + name, acknowledged ? undefined : true);
    if (acknowledged) noteWrittenTimes({ [name]: synced.written[name] ?? synced.revision });
  }
  // A revision that has gone back means that an older file was put in the database's place.
  const restored = synced.epoch !== epoch || synced.revision < since;
  if (restored) {
    await recoverFromRestore(send, email, synced.epoch);
    synced = await send<Synced>("me/sync", { browser, since: 0, items: [] });
  }
  takeInItems(synced);
  takeInAnswers(synced.answers, restored || since === 0);
  return synced;
}

async function syncAccount(send: Send, email: string): Promise<void> {
  const whose = owner.get();
  const items = unsentItems()
    .filter((name) => !wasRefused(name))
    .map((name): Item => ({ name, value: readStored(name) ?? null }));
  let synced: Synced | undefined;
  const refused = await sendEach(items, async (batch) => (synced = await exchange(send, email, batch)));
  for (const [{ name, value }, reason] of refused) refusals.set(name, { text: JSON.stringify(value), reason });
  const { graded } = synced ?? (await exchange(send, email, []));
  if (graded === syncState().graded) return;
  refetchAll();
  await exchangeReceipts(send, whose);
  if (whose === owner.get()) changeSyncState({ graded });
}

/** Whether answers can be marked now. */
export function canSend({ account, reading }: Session): boolean {
  return (account?.handle ?? "") === owner.get() && (account !== null || reading === "open");
}

async function attempt(): Promise<void> {
  if (!session.get()) await refreshSession();
  const known = session.get();
  if (!known) throw new Error("The server did not answer.");
  if (!canSend(known)) return;
  const send = sendAsOwner();
  await sendAnswers(send, known.account !== null);
  if (!known.account) return;
  await syncAccount(send, known.account.email);
  const unsent = unsentItems();
  if (queuedAnswers().length > 0 || !unsent.every(wasRefused)) syncIn(PAUSE_MS);
  const refused = unsent.find(wasRefused);
  if (refused) throw new Error(`One item (${refused}) was refused. ${refusals.get(refused)?.reason}`);
}

let timer: number | undefined;
let latest = Promise.resolve();

function syncIn(ms: number): void {
  timer ??= window.setTimeout(() => void sync(), ms);
}

function noteFailure(error: unknown): void {
  const sessionEnded = error instanceof ApiError && [401, 403].includes(error.status);
  if (!sessionEnded) trustUntriedAnswers();
  syncProblem.set(messageOf(error));
  syncIn(RETRY_MS);
}

/** Sends what is waiting, and fetches what other browsers have changed. It tries again by itself if that fails. */
export function sync(): Promise<void> {
  window.clearTimeout(timer);
  timer = undefined;
  latest = latest.then(attempt).then(() => syncProblem.set(""), noteFailure);
  return latest;
}

/** Goes on for as long as the page is open. */
export function keepInStep(): void {
  watchOwner();
  session.subscribe(() => syncIn(syncProblem.get() ? RETRY_MS : 0));
  lastChangedName.subscribe(() => {
    if (owner.get() === "" || !isSynced(lastChangedName.get())) return;
    queueItem(lastChangedName.get());
    syncIn(PAUSE_MS);
  });
  for (const event of ["focus", "online"]) window.addEventListener(event, () => void refreshSession());
  window.addEventListener("pageshow", ({ persisted }) => persisted && void refreshSession());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) void refreshSession();
    else if (timer !== undefined) void sync();
  });
  window.setInterval(() => {
    if (document.hidden || owner.get() === "") return;
    // There may be room by now for what was over the account's limit.
    refusals.clear();
    syncIn(0);
  }, CHECK_MS);
  void sync();
}
