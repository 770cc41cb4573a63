import { messageOf } from "@runner/protocol/failure";
import type { Item, Marked, Synced, Unmarked } from "@runner/protocol/learning";
import { Store } from "../storage/store";
import { edited, namesStored, owner, readStored, setOwner, writeStored } from "../storage/stored";
import { api, ApiError } from "./api";
import { adoptWork, isSynced, queuedAnswers, queueItem, randomId, UNSENT_ANSWER, UNSENT_ITEM } from "./outbox";
import { refreshSession, session } from "./session";

const PAUSE_MS = 1000;
const RETRY_MS = 5000;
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

/** Returns whether there is more to send. */
async function exchangeItems(): Promise<boolean> {
  const { browser = randomId(), since = 0 } = readStored<{ browser: string; since: number }>("synced") ?? {};
  writeStored("synced", { browser, since });
  const stamps = new Map<string, unknown>();
  const items: Item[] = [];
  let characters = 0;
  for (const flag of namesStored(UNSENT_ITEM).slice(0, BATCH.count)) {
    const name = flag.slice(UNSENT_ITEM.length);
    const item = { name, value: readStored(name) ?? null };
    characters += JSON.stringify(item).length;
    if (items.length > 0 && characters > BATCH.characters) break;
    items.push(item);
    stamps.set(flag, readStored(flag));
  }
  const synced = await send<Synced>("me/sync", { browser, since, items });

  for (const [flag, stamp] of stamps) if (readStored(flag) === stamp) writeStored(flag, undefined);
  const settled = synced.items.filter(({ name }) => readStored(UNSENT_ITEM + name) === undefined);
  for (const { name, value } of settled) writeStored(name, value ?? undefined);
  const waiting = new Set(queuedAnswers().map(({ key }) => key));
  for (const marked of synced.answers.filter(({ key }) => !waiting.has(key))) {
    writeStored(`marked:${marked.key}`, marked);
    writeStored(`answer:${marked.key}`, marked.answer);
  }
  // What was not taken in has to stay unseen, so that the server sets it aside when ours arrives.
  if (settled.length === synced.items.length) writeStored("synced", { browser, since: synced.revision });
  return namesStored(UNSENT_ITEM).some((flag) => !stamps.has(flag));
}

async function attempt(): Promise<void> {
  if (!session.get()) await refreshSession();
  const known = session.get();
  if (!known) throw new Error("The server did not answer.");
  if ((known.account?.handle ?? "") !== owner.get() || (!known.account && known.reading === "closed")) return;
  await sendAnswers();
  while (known.account && (await exchangeItems()));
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
    setOwner(session.get()?.account?.handle ?? "");
    adoptWork();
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
