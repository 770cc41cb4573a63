// Fetches a value from the API for a component, and keeps it up to date.
import { useLocation } from "@docusaurus/router";
import { useEffect, useRef, useState } from "react";
import { Store } from "../storage/store";
import { api, type ApiError } from "./client";

interface Outcome<T> {
  value?: T;
  /** Why the value could not be fetched. */
  problem?: string;
  /** The HTTP status that came with the problem. */
  status?: number;
}

export interface Fetched<T> extends Outcome<T> {
  /** Replaces the value, for a caller that has got a newer one from another request. */
  set(value: T): void;
  reload(): void;
}

/** Counts the calls of `refetchAll`, so that every `useApi` can subscribe to them. */
const refetchRequests = new Store(0);

export function refetchAll(): void {
  refetchRequests.set(refetchRequests.get() + 1);
}

/**
 * The result of a GET. With no path, nothing is requested. The value is fetched again when the reader follows a link to
 * the page that they are on, or comes back from another window.
 */
export function useApi<T>(path: string | undefined | false): Fetched<T> {
  const [state, setState] = useState<Outcome<T> & { path: typeof path }>({ path });
  const [reloadCount, setReloadCount] = useState(0);
  const navigationKey = useLocation().key;
  const timesSet = useRef(0);

  useEffect(() => {
    if (!path) return undefined;
    let cancelled = false;
    const show = (outcome: Outcome<T>): void => {
      if (!cancelled) setState({ path, ...outcome });
    };
    api<T>("GET", path).then(
      (value) => show({ value }),
      ({ message, status }: ApiError) => show({ problem: message, status }),
    );
    // The reader did not ask for this, so it never replaces the page with an error, or undoes a change that they made.
    const refetchQuietly = (): void => {
      const timesSetBefore = timesSet.current;
      api<T>("GET", path).then(
        (value) => {
          if (timesSet.current === timesSetBefore) show({ value });
        },
        () => undefined,
      );
    };
    const unsubscribe = refetchRequests.subscribe(refetchQuietly);
    window.addEventListener("focus", refetchQuietly);
    return () => {
      cancelled = true;
      unsubscribe();
      window.removeEventListener("focus", refetchQuietly);
    };
  }, [path, reloadCount, navigationKey]);

  // Just after the path has changed, the state is still that of the previous path.
  const outcome: Outcome<T> = state.path === path ? state : {};
  return {
    value: outcome.value,
    problem: outcome.problem,
    status: outcome.status,
    set: (value) => {
      timesSet.current += 1;
      setState({ path, value });
    },
    reload: () => setReloadCount((count) => count + 1),
  };
}
