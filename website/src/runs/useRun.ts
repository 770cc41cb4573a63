import useBaseUrl from "@docusaurus/useBaseUrl";
import type { ExperimentSpec } from "@runner/protocol/experiments";
import type { Job, JobBuild, JobResult, ListingRequest, MeasurementRequest, Progress } from "@runner/protocol/jobs";
import type { AsmResult, BenchResult, Diagnostic, Outcome } from "@runner/protocol/results";
import type { SanitizerId } from "@runner/protocol/sanitizers";
import { rebased } from "@runner/statistics/builds";
import { runJob } from "../runner/client";
import { listAndTime, listedOn } from "./runJobs";
import { useMachine } from "../runner/MachinePicker";
import { Store, useStore } from "../storage/store";
import { owner } from "../storage/stored";
import type { EditionData } from "../snippet/experimentData";
import { type Inputs, isExplorerToolchain } from "../snippet/useDraft";

export interface Results {
  inputs: Inputs;
  asm: AsmResult | undefined;
  /** The main build's, against the lesson's own baseline. */
  bench: BenchResult | undefined;
  /** Every build that took turns, or nothing for a listing. */
  measured: BenchResult[];
}

export interface Wishes {
  /** An earlier version to take turns with, instead of the other builds. */
  against?: { label: string; inputs: Inputs };
  simulate?: boolean;
  profile?: boolean;
  tail?: boolean;
  baseline?: string | undefined;
}

export interface Attempt extends Outcome {
  inputs: Inputs;
  diagnostics: Diagnostic[];
  output: string;
}

export interface Sanitized extends Attempt {
  sanitizer: SanitizerId;
}

interface RunState {
  running?: { progress: Progress; partial: Job["partial"]; controller: AbortController } | undefined;
  /** How the last run ended. */
  outcome?: Attempt | undefined;
  /** The last run that worked. */
  results?: Results | undefined;
  /** The last run under a sanitizer. */
  sanitized?: Sanitized | undefined;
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
  start(inputs: Inputs, wishes: Wishes): void;
  sanitize(inputs: Inputs, sanitizer: SanitizerId): void;
  cancel(): void;
}

function buildsOf({ toolchain, flags, others }: Inputs, { against }: Wishes): JobBuild[] {
  if (!against) return [{ toolchain, flags }, ...others.filter((build) => !isExplorerToolchain(build.toolchain))];
  const { label, inputs } = against;
  return [
    { label, files: inputs.files, toolchain: inputs.toolchain, flags: inputs.flags },
    { label: "now", toolchain, flags },
  ];
}

function attemptOf(inputs: Inputs, { status, message, cause, builds }: JobResult, main: number): Attempt {
  const { diagnostics = [], output = "" } = builds[main] ?? {};
  return { status, message, cause, inputs, diagnostics, output };
}

export function useRun(
  key: string,
  kind: ExperimentSpec["kind"],
  edition: EditionData,
  needs: MeasurementRequest["needs"],
  onMeasured: (results: Results) => void,
): Running {
  const baseUrl = useBaseUrl("/");
  const [machine] = useMachine();
  const whose = useStore(owner, "");
  const store = stateFor(`${whose}/${key}`);
  const update = (change: RunState): void => store.set({ ...store.get(), ...change });
  const cancel = (): void => store.get().running?.controller.abort();

  /** Takes over from whatever was running. */
  const begin = (): { signal: AbortSignal; current: () => boolean; onUpdate: (job: Job) => void } => {
    cancel();
    const controller = new AbortController();
    const current = (): boolean => store.get().running?.controller === controller;
    const onUpdate = ({ progress, partial }: Job): void =>
      void (current() && progress && update({ running: { progress, partial, controller } }));
    update({ running: { progress: { phase: "compiling" }, partial: null, controller }, outcome: undefined });
    return { signal: controller.signal, current, onUpdate };
  };

  const sanitize = async (inputs: Inputs, sanitizer: SanitizerId): Promise<void> => {
    const { signal, current, onUpdate } = begin();
    update({ sanitized: undefined });
    const { files, toolchain, flags } = inputs;
    const request = { language: edition.language, files, libraries: [], builds: [{ toolchain, flags }] };
    const shape = kind === "benchmark" ? "bench" : "program";
    const result = await runJob(
      baseUrl,
      { ...request, machine, needs, kind: shape, sanitize: sanitizer },
      signal,
      onUpdate,
    );
    if (current()) update({ running: undefined, sanitized: { ...attemptOf(inputs, result, 0), sanitizer } });
  };

  const run = async (inputs: Inputs, wishes: Wishes): Promise<void> => {
    const { signal, current, onUpdate } = begin();
    const { files, toolchain, flags } = inputs;
    const request = { language: edition.language, files, libraries: [] };
    const listing: ListingRequest = { ...request, kind: "asm", builds: [{ toolchain, flags }] };
    const { simulate, tail, profile = edition.profile, baseline = edition.baseline } = wishes;
    const builds = buildsOf(inputs, wishes);
    const measuring = { ...request, machine, needs, profile, baseline, builds };
    const timing: MeasurementRequest =
      kind === "program" ? { kind, ...measuring } : { kind: "bench", ...measuring, simulate, tail };
    const { listed, timed }: { listed: JobResult; timed?: JobResult } =
      kind === "assembly"
        ? { listed: await runJob(baseUrl, listedOn(machine, listing), signal, onUpdate) }
        : await listAndTime(baseUrl, listing, timing, signal, onUpdate);
    if (!current()) return;
    const mainAt = timed && wishes.against ? 1 : 0;
    const main = (timed ?? listed).builds[mainAt];
    // One compiler's failure leaves the others' results worth showing.
    const measured = (timed?.builds ?? []).filter((build) => build.status === "ok") as BenchResult[];
    const bench = timed && main?.status === "ok" ? rebased([main as BenchResult], edition.baseline) : undefined;
    const results: Results = { inputs, asm: listed.builds[0] as AsmResult | undefined, bench, measured };
    update({
      running: undefined,
      outcome: attemptOf(inputs, timed ?? listed, mainAt),
      ...(main?.status === "ok" && { results }),
    });
    if (bench) onMeasured(results);
  };

  return {
    ...useStore(store, IDLE),
    start: (inputs, wishes) => void run(inputs, wishes),
    sanitize: (inputs, sanitizer) => void sanitize(inputs, sanitizer),
    cancel,
  };
}
