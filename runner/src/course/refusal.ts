// The error by which the course turns a request down, with the HTTP status to answer it with.

/** The message is for whoever made the request. */
export class Refusal extends Error {
  constructor(
    readonly statusCode: 400 | 401 | 403 | 404 | 409 | 413 | 429,
    message: string,
    readonly retrySeconds?: number,
  ) {
    super(message);
  }
}

export function notFound(what: string): Refusal {
  return new Refusal(404, `There is no such ${what}.`);
}

export function orNotFound<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw notFound(what);
  return value;
}
