// Sends one person's requests, in batches that the server takes.
import { api, ApiError } from "../api/client";
import { owner } from "../storage/stored";

const BATCH = { count: 100, characters: 200_000 };
/** A server may cut off a request that is far too long before the browser has read its refusal. */
const LONGEST_VALUE = 500_000;

export type Send = <T>(path: string, body: object) => Promise<T>;

/** It throws once the browser's owner has changed, so that nothing of one person's is stored as another's. */
export function sendAsOwner(): Send {
  const whose = owner.get();
  const checkOwner = (): void => {
    if (whose !== owner.get()) throw new ApiError("", 0);
  };
  return async <T>(path: string, body: object): Promise<T> => {
    checkOwner();
    const answer = await api<T>("POST", path, body);
    checkOwner();
    return answer;
  };
}

/** In order. A value that is longer than a batch goes alone. */
export function inBatches<T>(values: T[]): T[][] {
  const batches: T[][] = [];
  let characters = 0;
  for (const value of values) {
    const length = JSON.stringify(value).length;
    const last = batches.at(-1);
    if (last && last.length < BATCH.count && characters + length <= BATCH.characters) {
      last.push(value);
      characters += length;
    } else {
      batches.push([value]);
      characters = length;
    }
  }
  return batches;
}

const isRefusal = (error: unknown): error is ApiError => error instanceof ApiError && [400, 413].includes(error.status);

/**
 * Sends each batch. One that is refused is sent again value by value, so that a bad value holds up no others. Returns
 * the values that were refused, with the reason.
 */
export async function sendEach<T>(values: T[], send: (batch: T[]) => Promise<unknown>): Promise<Map<T, string>> {
  const refused = new Map<T, string>();
  for (const value of values) if (JSON.stringify(value).length > LONGEST_VALUE) refused.set(value, "It is too long.");
  const waiting = inBatches(values.filter((value) => !refused.has(value)));
  for (let batch = waiting.shift(); batch; batch = waiting.shift()) {
    try {
      await send(batch);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (batch.length === 1) refused.set(batch[0] as T, error.message);
      else waiting.unshift(...batch.map((value) => [value]));
    }
  }
  return refused;
}
