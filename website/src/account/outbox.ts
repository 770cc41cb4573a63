import type { GivenAnswer } from "@runner/protocol/learning";
import type { Answer } from "@runner/protocol/quizzes";
import { namesStored, owner, readStored, writeStored } from "../storage/stored";

/** The values that follow a student from one browser to another. Answers go their own way, to be marked. */
const SYNCED = ["draft:", "reset:", "hints:", "feedback:", "rating:", "playground:"];
export const UNSENT_ITEM = "unsent-item:";
export const UNSENT_ANSWER = "unsent-answer:";

export const isSynced = (name: string): boolean => SYNCED.some((start) => name.startsWith(start));

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
export const randomId = (): string =>
  crypto
    .getRandomValues(new BigUint64Array(2))
    .reduce((a, b) => (a << 64n) | b)
    .toString(36);

/** The stamp changes with each edit, which shows whether there has been one while the last was on its way. */
export const queueItem = (name: string): void => writeStored(UNSENT_ITEM + name, randomId());

export interface QueuedAnswer extends GivenAnswer {
  at: number;
  /** What came of it without an account. It stays here for when there is one. */
  outcome?: "marked" | "refused";
}

export function queuedAnswers(): QueuedAnswer[] {
  return namesStored(UNSENT_ANSWER)
    .flatMap((name) => readStored<QueuedAnswer>(name) ?? [])
    .sort((a, b) => a.at - b.at);
}

export function queueAnswer(key: string, answer: Answer, wording?: string): void {
  // Until it has been marked, an answer can be changed without counting as a try.
  for (const earlier of queuedAnswers()) {
    if (earlier.key === key && earlier.outcome === "refused") writeStored(UNSENT_ANSWER + earlier.id, undefined);
  }
  const id = randomId();
  writeStored(UNSENT_ANSWER + id, { id, key, answer, wording, at: Date.now() } satisfies QueuedAnswer);
}

export const hasUnsent = (): boolean => [UNSENT_ITEM, UNSENT_ANSWER].some((start) => namesStored(start).length > 0);

/** Moves what was done without an account to the one that has signed in. */
export function adoptWork(): void {
  if (owner.get() === "") return;
  const take = (start: string, keep: (name: string, value: unknown) => void): void => {
    for (const name of namesStored(start, "")) {
      const value = readStored(name, undefined, "");
      if (value === undefined) continue;
      keep(name, value);
      writeStored(name, undefined, "");
    }
  };
  take(UNSENT_ANSWER, writeStored);
  take("marked:", writeStored);
  const queued = new Set(queuedAnswers().map(({ key }) => key));
  take("answer:", (name, answer) => {
    const key = name.slice("answer:".length);
    writeStored(name, answer);
    // It was given when this address had no accounts.
    if (!queued.has(key)) queueAnswer(key, answer as Answer);
  });
  const change = (name: string, value: unknown): void => {
    writeStored(name, value);
    queueItem(name);
  };
  for (const start of SYNCED.toReversed()) {
    take(start, (name, value) => {
      const own = readStored(name);
      if (start === "draft:" && own !== undefined) change(name.replace(start, "reset:"), own);
      change(name, value);
    });
  }
}
