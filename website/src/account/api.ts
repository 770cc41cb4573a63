// Calls the server's API, and keeps what a page has fetched from it up to date.
import { useLocation } from "@docusaurus/router";
import { useEffect, useRef, useState } from "react";
import { Store } from "../storage/store";
import { API, IS_COURSE, refreshSession, sessionHeaders } from "./session";

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 if there was no answer. */
    readonly code: number,
  ) {
    super(message);
  }
}

/** The server's word on a form's fields, such as "Bad request: body/email must be ...", for the person at the form. */
const readable = (message: string): string =>
  message.replace(/^Bad request: body\/(.*)/, (_, rest: string) => `The ${rest.replaceAll(", body/", ". The ")}.`);

/** Throws an `ApiError` with a message that can be shown. */
export async function api<T>(method: string, path: string, body?: object): Promise<T> {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const headers = { ...(await sessionHeaders()), ...(body && { "Content-Type": type }) };
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(API + path, { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new ApiError("The server did not answer. Check your connection, and try again.", 0);
  }
  if (response.ok) return answer as T;
  if (IS_COURSE && [401, 403].includes(response.status)) void refreshSession();
  throw new ApiError(readable((answer as Error).message), response.status);
}

export interface Fetched<T> {
  value: T | undefined;
  problem: string | undefined;
  /** The problem's HTTP status. */
  code: number | undefined;
  set(value: T): void;
  reload(): void;
}

/** Counts the times that what pages have fetched may have gone out of date. */
const outdated = new Store(0);
export const refetchAll = (): void => outdated.set(outdated.get() + 1);

/**
 * What a GET gives. With no path, nothing is asked. It is fetched again when the reader follows a link to the page that
 * they are on, or comes back from another window.
 */
export function useApi<T>(path: string | undefined | false): Fetched<T> {
  const [state, setState] = useState<{ path: typeof path; value?: T; problem?: string; code?: number }>({ path });
  const [asked, setAsked] = useState(0);
  const visit = useLocation().key;
  const timesSet = useRef(0);
  useEffect(() => {
    if (!path) return undefined;
    let wanted = true;
    api<T>("GET", path).then(
      (value) => wanted && setState({ path, value }),
      ({ message, code }: ApiError) => wanted && setState({ path, problem: message, code }),
    );
    // The reader did not ask for this, so it never replaces the page with an error, or undoes a change that they made.
    const refetch = (): void => {
      const before = timesSet.current;
      api<T>("GET", path).then(
        (value) => wanted && timesSet.current === before && setState({ path, value }),
        () => undefined,
      );
    };
    const unsubscribe = outdated.subscribe(refetch);
    window.addEventListener("focus", refetch);
    return () => {
      wanted = false;
      unsubscribe();
      window.removeEventListener("focus", refetch);
    };
  }, [path, asked, visit]);
  const { value, problem, code } = state.path === path ? state : {};
  return {
    value,
    problem,
    code,
    set: (next) => {
      timesSet.current += 1;
      setState({ path, value: next });
    },
    reload: () => setAsked((count) => count + 1),
  };
}
