import type { Session } from "@runner/protocol/accounts";
import { messageOf } from "@runner/protocol/failure";
import type { Marked, Synced, SyncRequest, Unmarked } from "@runner/protocol/learning";
import type { Answer } from "@runner/protocol/quizzes";
import { Store } from "../storage/store";
import { edited, namesStored, owner, readStored, setOwner, writeStored } from "../storage/stored";
import { api, ApiError } from "./api";
import { isSynced, queueAnswer, queuedAnswers, queueItem, randomId, UNSENT_ANSWER, UNSENT_ITEM } from "./outbox";
import { refreshSession, session } from "./session";

const PAUSE_MS = 1000;
const RETRY_MS = 5000;
const LARGEST_ITEM = 500_000;
const BATCH = { count: 100, characters: 200_000 };

/** Why the last attempt to reach the server failed, or "". */
export const syncProblem = new Store("");

/** Throws if someone else has signed in meanwhile, so that nothing of one person's is stored as another's. */
async function send<T>(path: string, body: object): Promise<T> {
  const whose = owner.get();
  const answer = await api<T>("POST", path, body);
  if (whose !== owner.get()) throw new ApiError("", 0);
  return answer;
}

async function sendAnswers(): Promise<void> {
  const signedIn = owner.get() !== "";
  for (;;) {
    const answers = queuedAnswers()
      .filter(({ outcome }) => signedIn || !outcome)
      .slice(0, BATCH.count);
    if (answers.length === 0) return;
    const results = await send<(Marked | Unmarked)[]>("answers", { answers });
    answers.forEach((given, at) => {
      const result = results[at] as Marked | Unmarked;
      const outcome = "mark" in result ? "marked" : result.reason === "sign-in" && "refused";
      writeStored(UNSENT_ANSWER + given.id, signedIn || !outcome ? undefined : { ...given, outcome });
      writeStored(`marked:${given.key}`, result);
    });
  }
}

type Mark = Pick<SyncRequest, "browser" | "since"> & { epoch?: number };

/** Sends again what this browser has, as the server has gone back to a backup. `kept` are the answers that it still has. */
function resend(kept: Marked[]): void {
  for (const name of namesStored("").filter(isSynced)) queueItem(name);
  for (const name of namesStored("answer:")) {
    const key = name.slice("answer:".length);
    if (!kept.some((marked) => marked.key === key)) queueAnswer(key, readStored(name) as Answer);
  }
}

const textOf = (name: string): string => JSON.stringify(readStored(name) ?? null);
const unsentItems = (): string[] => namesStored(UNSENT_ITEM).map((flag) => flag.slice(UNSENT_ITEM.length));
const fits = (name: string): boolean => textOf(name).length <= LARGEST_ITEM;

/** Returns whether there is more to send. */
async function exchangeItems(): Promise<boolean> {
  const mark = readStored<Mark>("synced") ?? { browser: randomId(), since: 0 };
  writeStored("synced", mark);
  const sent = new Map<string, string>();
  let characters = 0;
  for (const name of unsentItems().filter(fits).slice(0, BATCH.count)) {
    characters += textOf(name).length;
    if (sent.size > 0 && characters > BATCH.characters) break;
    sent.set(name, textOf(name));
  }
  const items = [...sent].map(([name, text]) => ({ name, value: JSON.parse(text) as unknown }));
  const synced = await send<Synced>("me/sync", { ...mark, items });
  const { epoch, revision } = synced;
  if ((mark.epoch ?? epoch) !== epoch) {
    resend((await send<Synced>("me/sync", { ...mark, since: 0, items: [] })).answers);
    writeStored("synced", { ...mark, epoch, since: 0 });
    return true;
  }

  // It may have been edited meanwhile, and by another tab whose request has overtaken this one.
  for (const [name, text] of sent) writeStored(UNSENT_ITEM + name, textOf(name) === text ? undefined : true);
  const settled = synced.items.filter(({ name }) => readStored(UNSENT_ITEM + name) === undefined);
  for (const { name, value } of settled) writeStored(name, value ?? undefined);
  const waiting = new Set(queuedAnswers().map(({ key }) => key));
  for (const marked of synced.answers.filter(({ key }) => !waiting.has(key))) {
    writeStored(`marked:${marked.key}`, marked);
    writeStored(`answer:${marked.key}`, marked.answer);
  }
  // What was not taken in has to stay unseen, so that the server sets it aside when ours arrives.
  writeStored("synced", { ...mark, epoch, ...(settled.length === synced.items.length && { since: revision }) });
  return unsentItems().some((name) => !sent.has(name) && fits(name));
}

/** Whether answers can be marked now. If a session has ended, its owner's work waits for them to sign in again. */
export function canSend({ account, reading }: Session): boolean {
  return (account?.handle ?? "") === owner.get() && (account !== null || reading === "open");
}

async function attempt(): Promise<void> {
  if (!session.get()) await refreshSession();
  const known = session.get();
  if (!known) throw new Error("The server did not answer.");
  if (!canSend(known)) return;
  do await sendAnswers();
  while (known.account && (await exchangeItems()));
  const large = unsentItems().find((name) => !fits(name));
  if (large) throw new Error(`One item (${large}) is too long to be sent. The rest have been.`);
  if (unsentItems().length > 0) syncIn(PAUSE_MS);
}

let timer: number | undefined;
let latest = Promise.resolve();

function syncIn(ms: number): void {
  timer ??= window.setTimeout(() => void sync(), ms);
}

/** Sends what is waiting, and fetches what other browsers have changed. It tries again by itself if that fails. */
export function sync(): Promise<void> {
  window.clearTimeout(timer);
  timer = undefined;
  return (latest = latest.then(attempt).then(
    () => syncProblem.set(""),
    (error: unknown) => {
      syncProblem.set(messageOf(error));
      syncIn(RETRY_MS);
    },
  ));
}

/** Keeps this browser and the server in step for as long as the page is open. */
export function keepInStep(): void {
  session.subscribe(() => {
    setOwner(session.get()?.account?.handle ?? owner.get());
    syncIn(syncProblem.get() ? RETRY_MS : 0);
  });
  owner.subscribe(() => owner.get() !== (session.get()?.account?.handle ?? "") && void refreshSession());
  edited.subscribe(() => {
    if (owner.get() === "" || !isSynced(edited.get())) return;
    queueItem(edited.get());
    syncIn(PAUSE_MS);
  });
  for (const event of ["focus", "online"]) window.addEventListener(event, () => void refreshSession());
  document.addEventListener("visibilitychange", () => document.hidden && timer !== undefined && void sync());
  void sync();
}
