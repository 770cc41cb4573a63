// Fetches the list of compilers of the Compiler Explorer that the runner is connected to, if there is one.
import useBaseUrl from "@docusaurus/useBaseUrl";
import type { ExplorerCompilers } from "@runner/protocol/explorer";
import type { RunnerInfo } from "@runner/protocol/jobs";
import { useEffect } from "react";
import { Store, useStore } from "../storage/store";
import { keepTrying } from "./retrying";

const explorerCompilers = new Store<ExplorerCompilers | undefined>(undefined);
/** Many components use the list, and it is fetched once for each new `RunnerInfo`. */
let latestFetch: { runner: RunnerInfo; controller: AbortController } | undefined;

/** Returns false if it is worth trying again. */
async function fetchCompilers(url: string): Promise<boolean> {
  try {
    const response = await fetch(url);
    if (response.ok) explorerCompilers.set((await response.json()) as ExplorerCompilers);
    return response.status < 500;
  } catch {
    return false;
  }
}

export function useExplorer(runner: RunnerInfo | undefined): ExplorerCompilers | undefined {
  const url = useBaseUrl("/api/v1/explorer/compilers");
  useEffect(() => {
    if (!runner?.explorer || runner.needsSignIn || runner === latestFetch?.runner) return;
    latestFetch?.controller.abort();
    latestFetch = { runner, controller: new AbortController() };
    void keepTrying(latestFetch.controller.signal, () => fetchCompilers(url));
  }, [runner, url]);
  return useStore(explorerCompilers, undefined);
}
