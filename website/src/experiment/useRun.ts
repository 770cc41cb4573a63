import useBaseUrl from "@docusaurus/useBaseUrl";
import type { JobResult, Progress } from "@runner/protocol/jobs";
import type { AsmResult, BenchResult, Diagnostic, Outcome } from "@runner/protocol/results";
import { runJob } from "../runner/client";
import { Store, useStore } from "../storage/store";
import type { Embed, EmbeddedEdition } from "./embed";
import type { Inputs } from "./useDraft";

export interface Results {
  inputs: Inputs;
  asm: AsmResult | undefined;
  bench: BenchResult | undefined;
}

export interface Attempt extends Outcome {
  inputs: Inputs;
  diagnostics: Diagnostic[];
  output: string;
}

interface RunState {
  running?: { progress: Progress; controller: AbortController } | undefined;
  /** How the last run ended. */
  attempt?: Attempt | undefined;
  /** The last run that worked. */
  results?: Results | undefined;
}

const IDLE: RunState = {};
/** Kept outside React, so that a run goes on, and its result stays, while the learner visits another lesson. */
const states = new Map<string, Store<RunState>>();

function stateFor(key: string): Store<RunState> {
  const store = states.get(key) ?? new Store(IDLE);
  states.set(key, store);
  return store;
}

export interface Running extends RunState {
  start(inputs: Inputs): void;
  cancel(): void;
}

export function useRun(key: string, kind: Embed["kind"], { language, baseline }: EmbeddedEdition): Running {
  const baseUrl = useBaseUrl("/");
  const store = stateFor(key);
  const update = (change: RunState): void => store.set({ ...store.get(), ...change });
  const cancel = (): void => store.get().running?.controller.abort();

  const run = async (inputs: Inputs): Promise<void> => {
    cancel();
    const controller = new AbortController();
    const current = (): boolean => store.get().running?.controller === controller;
    const onProgress = (progress: Progress): void => void (current() && update({ running: { progress, controller } }));
    const { files, toolchain, flags } = inputs;
    const request = { language, files, baseline, libraries: [], builds: [{ toolchain, flags }] };
    const job = (which: "asm" | "bench", report: typeof onProgress): Promise<JobResult> =>
      runJob(baseUrl, { ...request, kind: which }, controller.signal, report);

    update({ running: { progress: { phase: "compiling" }, controller }, attempt: undefined });
    const [listed, measured] = await Promise.all(
      kind === "assembly" ? [job("asm", onProgress)] : [job("asm", () => undefined), job("bench", onProgress)],
    );
    if (!current()) return;
    const main = measured ?? listed;
    const { diagnostics = [], output = "" } = main.builds[0] ?? {};
    const results: Results = {
      inputs,
      asm: listed.builds[0] as AsmResult | undefined,
      bench: measured?.builds[0] as BenchResult | undefined,
    };
    update({
      running: undefined,
      attempt: { status: main.status, message: main.message, cause: main.cause, inputs, diagnostics, output },
      ...(main.status === "ok" && { results }),
    });
  };

  return { ...useStore(store, IDLE), start: (inputs) => void run(inputs), cancel };
}
