/** A request that is not carried out. The message is for whoever made it. */
export class Refusal extends Error {
  constructor(
    readonly statusCode: 400 | 401 | 403 | 404 | 409 | 413 | 429,
    message: string,
    readonly retrySeconds?: number,
  ) {
    super(message);
  }
}

export function orNotFound<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Refusal(404, `There is no such ${what}.`);
  return value;
}
