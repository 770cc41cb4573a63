import useBaseUrl from "@docusaurus/useBaseUrl";
import type { RunnerInfo } from "@runner/protocol/jobs";
import { startTransition, useEffect, useState } from "react";
import { Store } from "../storage/store";

const PATIENCE_MS = 20_000;
const RETRY_MS = 5000;

const info = new Store<RunnerInfo | undefined>(undefined);
let asking = false;

function ask(url: string): void {
  if (asking) return;
  asking = true;
  fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then(async (response) => response.ok && info.set((await response.json()) as RunnerInfo))
    // With no answer, Run stays available and will say what is wrong.
    .catch(() => undefined)
    .finally(() => (asking = false));
}

export const canRun = (runner: RunnerInfo | undefined): boolean =>
  runner?.present === true && runner.problem === null && !runner.needsSignIn;

/** Whether this site has a runner, and what that can do. Undefined until it is known. */
export function useRunnerInfo(): RunnerInfo | undefined {
  const url = useBaseUrl("/runner.json");
  useEffect(() => {
    // The learner may have been away in a terminal, applying a remedy or installing a compiler.
    const refresh = (): void => ask(url);
    if (!info.get()) refresh();
    window.addEventListener("focus", refresh);
    window.addEventListener("online", refresh);
    // Or the network or a worker may be on its way back.
    const timer = setInterval(() => (!info.get() || info.get()?.problem) && refresh(), RETRY_MS);
    return () => {
      clearInterval(timer);
      window.removeEventListener("focus", refresh);
      window.removeEventListener("online", refresh);
    };
  }, [url]);
  // Every experiment on the page draws again at the answer, which as a transition does not hold up the reader.
  const [known, setKnown] = useState(info.get);
  useEffect(() => {
    const follow = (): void => startTransition(() => setKnown(info.get()));
    follow();
    return info.subscribe(follow);
  }, []);
  return known;
}
