import { type Finding, judgeClaims } from "../assembly/evidence";
import { findFunction } from "../assembly/lookup";
import { CPU_FEATURES, MACHINE } from "../jobs/machine";
import type { Runner } from "../jobs/runner";
import type { AsmResult, BenchResult } from "../protocol/results";
import type { Toolchain } from "../toolchains/pinned";
import type { Experiment, LoadedEdition } from "./load";

export interface Trial {
  asm: AsmResult;
  bench: BenchResult | undefined;
  findings: Finding[];
}

/** What the experiment needs that this machine lacks, in words. */
export function unmetNeeds({ needs }: Experiment): string[] {
  const features = needs.features.filter((feature) => !CPU_FEATURES.includes(feature));
  return needs.cores > MACHINE.cores ? [...features, `${needs.cores} cores`] : features;
}

/** Builds an edition with one toolchain, runs it unless the machine cannot, and judges its claims. */
export async function tryEdition(
  runner: Runner,
  experiment: Experiment,
  edition: LoadedEdition,
  toolchain: Toolchain,
  timed: boolean,
): Promise<Trial> {
  const { language, files, flags, baseline, simulate, diff, claims } = edition;
  const request = { language, files, baseline, libraries: [], builds: [{ toolchain: toolchain.id, flags }] };
  const asm = await runner.run({ ...request, kind: "asm" });
  if (asm.status !== "ok")
    return { asm, bench: undefined, findings: [{ says: "It compiles.", refutation: asm.message }] };

  const runnable = experiment.kind !== "assembly" && unmetNeeds(experiment).length === 0;
  const kind = experiment.kind === "program" ? "program" : timed ? "bench" : "verify";
  const bench = runnable ? await runner.run({ ...request, kind, simulate: simulate && timed }) : undefined;
  // A program always times itself. Without a method, those times are no evidence for a claim.
  const ran = bench?.status === "ok" ? { ...bench, method: timed ? bench.method : null } : undefined;
  const faults: Finding[] = diff
    .filter((name) => !findFunction(asm.functions, name))
    .map((name) => ({ says: "The functions to diff exist.", refutation: `the listing has no function ${name}` }));
  if (bench && !ran) faults.push({ says: "It runs.", refutation: bench.message });
  if (ran && baseline !== undefined && !ran.benchmarks.some(({ family }) => family === baseline)) {
    faults.push({ says: "The baseline exists.", refutation: `no benchmark is called ${baseline}` });
  }
  return {
    asm,
    bench,
    findings: [...faults, ...judgeClaims(claims, { toolchain: toolchain.id, files, asm, bench: ran })],
  };
}
