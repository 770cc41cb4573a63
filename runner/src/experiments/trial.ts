import { type Evidence, type ClaimResult, judgeClaims } from "../assembly/evidence";
import { findFunction } from "../assembly/lookup";
import { CPU_FEATURES, MACHINE } from "../jobs/machine";
import type { Runner } from "../jobs/runner";
import type { Claim, RecordedBuild } from "../protocol/experiments";
import type { JobResult, MeasurementRequest } from "../protocol/jobs";
import { labelsOfBuilds } from "../protocol/labels";
import type { AsmResult, BenchResult } from "../protocol/results";
import { missingLibraries, type Needs, unmetNeeds } from "../protocol/needs";
import { familiesOf } from "../statistics/tails";
import type { Toolchain } from "../toolchains/pinned";
import { buildsOf, type Experiment, type LoadedEdition } from "./load";

export interface Trial {
  /** Undefined unless all of them compiled and ran. */
  builds: RecordedBuild[] | undefined;
  findings: ClaimResult[];
}

const machineOf = ({ home }: Runner): Needs => ({
  cores: MACHINE.cores,
  features: CPU_FEATURES,
  libraries: home.libraries(),
});

/** What the experiment needs that this machine lacks, in words. */
export const lackedHere = (runner: Runner, { needs }: Experiment): string =>
  unmetNeeds(needs, machineOf(runner)).join(", ");

export const compilesHere = (runner: Runner, { needs }: Experiment): boolean =>
  missingLibraries(needs, machineOf(runner)).length === 0;

/** What this machine lacks to record the experiment, in words. A listing alone needs no cores or CPU features. */
export function lackedToRecord(runner: Runner, experiment: Experiment): string {
  return experiment.kind === "assembly" && compilesHere(runner, experiment) ? "" : lackedHere(runner, experiment);
}

/** Runs the first build under each sanitizer that a claim for its toolchain names. */
async function sanitize(runner: Runner, request: MeasurementRequest, claims: Claim[]): Promise<Evidence["sanitized"]> {
  const builds = request.builds.slice(0, 1);
  const applies = ({ toolchains }: Claim): boolean => toolchains?.includes(builds[0]?.toolchain ?? "") ?? true;
  const outcomes: Evidence["sanitized"] = {};
  for (const use of new Set(claims.filter(applies).flatMap(({ sanitizer }) => sanitizer?.use ?? []))) {
    outcomes[use] = await runner.complete({ ...request, builds, sanitize: use });
  }
  return outcomes;
}

/** Builds an edition with one toolchain, runs it unless the machine cannot, and judges its claims. */
export async function tryEdition(
  runner: Runner,
  experiment: Experiment,
  edition: LoadedEdition,
  toolchain: Toolchain,
  timed: boolean,
): Promise<Trial> {
  const { language, files, baseline, simulate, profile, tail, diff, claims } = edition;
  const request = { language, files, libraries: [], builds: buildsOf(edition, toolchain) };
  const runnable = experiment.kind !== "assembly" && !lackedHere(runner, experiment);
  const isProgram = experiment.kind === "program";
  const untimedRun: MeasurementRequest = isProgram
    ? { kind: "program", ...request, baseline, once: true }
    : { kind: "verify", ...request, baseline };
  const timedRun: MeasurementRequest = isProgram
    ? { kind: "program", ...request, baseline, profile }
    : { kind: "bench", ...request, baseline, profile, simulate, tail };
  const run = async (): Promise<JobResult | undefined> =>
    runnable ? runner.complete(timed ? timedRun : untimedRun) : undefined;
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
  const sanitized = bench && (await sanitize(runner, untimedRun, claims));
  const faults: ClaimResult[] = diff
    .filter((name) => !findFunction(asm.functions, name))
    .map((name) => ({ says: "The functions to diff exist.", refutation: `the listing has no function ${name}` }));
  if (job && !bench) faults.push({ says: "It runs.", refutation: job.message });
  if (measured[0] && baseline !== undefined && !familiesOf(measured[0]).includes(baseline)) {
    faults.push({ says: "The baseline exists.", refutation: `no benchmark is called ${baseline}` });
  }
  return {
    builds:
      job && !bench
        ? undefined
        : [asm, ...otherListings].map((each, at) => ({ asm: each, bench: measured[at] ?? null })),
    findings: [
      ...faults,
      ...judgeClaims(claims, { language, toolchain: toolchain.id, files, asm, listings, bench, sanitized }),
    ],
  };
}
