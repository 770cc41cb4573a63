// Sends a request to the server's API, and turns a failure into a message that a page can show.
import { API, IS_COURSE, refreshSession, sessionHeaders } from "./session";

/** The status of an `ApiError` when the server did not answer. */
export const NO_RESPONSE = 0;

export class ApiError extends Error {
  constructor(
    message: string,
    /** The HTTP status, or `NO_RESPONSE`. */
    readonly status: number,
  ) {
    super(message);
  }
}

/** Whether an HTTP status may mean that the session has ended. */
export const isAccessDenied = (status: number): boolean => status === 401 || status === 403;

/** Rewords a validation error for the person at the form: "Bad request: body/email must be" becomes "The email must be". */
function rewordValidationError(message: string): string {
  return message.replace(
    /^Bad request: body\/(.*)/,
    (_, rest: string) => `The ${rest.replaceAll(", body/", ". The ")}.`,
  );
}

/** Sends a `Blob` as it is, and any other body as JSON. Throws an `ApiError` with a message that can be shown. */
export async function api<T>(method: string, path: string, body?: object): Promise<T> {
  const headers = await sessionHeaders();
  if (body) headers["Content-Type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
  let response: Response;
  let result: unknown;
  try {
    response = await fetch(API + path, { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) });
    result = await response.json();
  } catch {
    throw new ApiError("The server did not answer. Check your connection, and try again.", NO_RESPONSE);
  }
  if (response.ok) return result as T;
  if (IS_COURSE && isAccessDenied(response.status)) void refreshSession();
  throw new ApiError(rewordValidationError((result as Error).message), response.status);
}
