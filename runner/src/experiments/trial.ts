import { type Finding, judgeClaims } from "../assembly/evidence";
import { findFunction } from "../assembly/lookup";
import { CPU_FEATURES, MACHINE } from "../jobs/machine";
import type { Runner } from "../jobs/runner";
import type { RecordedBuild } from "../protocol/experiments";
import type { JobResult } from "../protocol/jobs";
import { labelsOfBuilds } from "../protocol/labels";
import type { AsmResult, BenchResult } from "../protocol/results";
import { unmetNeeds } from "../protocol/needs";
import type { Toolchain } from "../toolchains/pinned";
import { buildsOf, type Experiment, type LoadedEdition } from "./load";

export interface Trial {
  /** Undefined unless all of them compiled and ran. */
  builds: RecordedBuild[] | undefined;
  findings: Finding[];
}

/** What the experiment needs that this machine lacks, in words. */
export const lackedHere = ({ needs }: Experiment): string =>
  unmetNeeds(needs, { cores: MACHINE.cores, features: CPU_FEATURES }).join(", ");

/** Builds an edition with one toolchain, runs it unless the machine cannot, and judges its claims. */
export async function tryEdition(
  runner: Runner,
  experiment: Experiment,
  edition: LoadedEdition,
  toolchain: Toolchain,
  timed: boolean,
): Promise<Trial> {
  const { language, files, baseline, simulate, diff, claims } = edition;
  const request = { language, files, baseline, libraries: [], builds: buildsOf(edition, toolchain) };
  const runnable = experiment.kind !== "assembly" && !lackedHere(experiment);
  const kind = experiment.kind === "program" ? "program" : timed ? "bench" : "verify";
  const run = async (): Promise<JobResult | undefined> =>
    runnable ? runner.complete({ ...request, kind, simulate: simulate && timed }) : undefined;
  // When the times do not count, the two jobs can share the machine.
  const verifying = timed ? undefined : run();
  const [listed] = await Promise.all([runner.complete({ ...request, kind: "asm" }), verifying]);
  if (listed.status !== "ok")
    return { builds: undefined, findings: [{ says: "It compiles.", refutation: listed.message }] };
  const [asm, ...otherListings] = listed.builds as [AsmResult, ...AsmResult[]];
  const labels = labelsOfBuilds(request.builds).slice(1);
  const listings = new Map(otherListings.map((listing, at) => [labels[at] as string, listing]));

  const job = await (verifying ?? run());
  const measured = (job?.status === "ok" ? job.builds : []) as BenchResult[];
  const bench = measured[0] && (job?.combined ?? measured[0]);
  // A program always times itself. Without a method, those times are no evidence for a claim.
  const ran = bench && { ...bench, method: timed ? bench.method : null };
  const faults: Finding[] = diff
    .filter((name) => !findFunction(asm.functions, name))
    .map((name) => ({ says: "The functions to diff exist.", refutation: `the listing has no function ${name}` }));
  if (job && !ran) faults.push({ says: "It runs.", refutation: job.message });
  if (ran && baseline !== undefined && !measured[0]?.benchmarks.some(({ family }) => family === baseline)) {
    faults.push({ says: "The baseline exists.", refutation: `no benchmark is called ${baseline}` });
  }
  return {
    builds:
      job && !ran ? undefined : [asm, ...otherListings].map((each, at) => ({ asm: each, bench: measured[at] ?? null })),
    findings: [...faults, ...judgeClaims(claims, { toolchain: toolchain.id, files, asm, listings, bench: ran })],
  };
}
