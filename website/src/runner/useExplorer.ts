import useBaseUrl from "@docusaurus/useBaseUrl";
import type { ExplorerCompilers } from "@runner/protocol/explorer";
import type { RunnerInfo } from "@runner/protocol/jobs";
import { useEffect } from "react";
import { Store, useStore } from "../storage/store";
import { keepTrying } from "./retrying";

const known = new Store<ExplorerCompilers | undefined>(undefined);
let askedFor: RunnerInfo | undefined;
let asking = new AbortController();

/** The compilers of the runner's Compiler Explorer, if it has one. They are asked for again whenever the runner is. */
export function useExplorer(runner: RunnerInfo | undefined): ExplorerCompilers | undefined {
  const url = useBaseUrl("/api/v1/explorer/compilers");
  useEffect(() => {
    if (!runner?.explorer || runner.needsSignIn || runner === askedFor) return;
    askedFor = runner;
    asking.abort();
    asking = new AbortController();
    void keepTrying(asking.signal, async () => {
      try {
        const response = await fetch(url);
        if (response.ok) known.set((await response.json()) as ExplorerCompilers);
        return response.status < 500;
      } catch {
        return false;
      }
    });
  }, [runner, url]);
  return useStore(known, undefined);
}
