// Times each operation of a job's benchmarks, in a measurement of its own, so that reading the clock is not in the means.
import type { Language, MeasuringPlan, JobContext } from "../languages/language";
import { Failure } from "../protocol/failure";
import { median } from "../statistics/intervals";
import { latencyOf } from "../statistics/latency";
import { MOST_DISTURBED, nameOf } from "../statistics/summary";
import type { RunOptions, MeasuredBuild } from "./runOptions";
import type { Entry } from "./entries";
import { Measurement } from "./measurement";
import type { CompiledBuild } from "./benchmarkSet";

/** A percentile needs many operations from each process, and each turn begins with a few that are not recorded. */
const SHORTEST_LOOP_MS = 160;
const SHORTEST_TURN_MS = 10;

function planForTail(plan: MeasuringPlan): MeasuringPlan {
  return {
    ...plan,
    shortLoopMs: Math.max(plan.shortLoopMs, SHORTEST_LOOP_MS),
    turnMs: Math.max(plan.turnMs, SHORTEST_TURN_MS),
  };
}

function addTail(findings: MeasuredBuild, entries: readonly Entry[]): void {
  const clockTimes: number[] = [];
  for (const { tally, loops, operations = 1 } of entries) {
    const name = nameOf(tally);
    const tails = loops.flatMap(({ tail }) => (tail && tail.buckets.length > 0 ? [tail] : []));
    if (tally.error !== null || tails.length === 0) {
      findings.notes.push(`There is no tail for ${name}. ${tally.error ?? "None of its operations was timed."}`);
      continue;
    }
    const runs = tails.map(({ buckets }) => new Map(buckets));
    const latency = latencyOf(name, runs);
    const waitedOften = loops.filter(({ disturbed }) => disturbed).length > MOST_DISTURBED * loops.length;
    findings.latencies.push({ ...latency, warnings: waitedOften ? ["noisy-machine"] : [] });
    clockTimes.push(...tails.map(({ clockNs }) => clockNs));

    const timedAtOnce = loops.reduce((sum, loop) => sum + loop.operations, 0) / latency.count;
    if (operations > 1 || timedAtOnce > 1.5) {
      findings.notes.push(`${name} counts several operations in each turn of its loop. Its tail is of whole turns.`);
    }
  }
  if (clockTimes.length > 0) findings.clockNs = median(clockTimes);
}

/** Adds `latencies` to each build's findings, if the builds were also made for the tail. The means stand if this fails. */
export async function addTails(
  context: JobContext,
  language: Language,
  compiledBuilds: readonly CompiledBuild[],
  runOptions: RunOptions,
  findings: MeasuredBuild[],
): Promise<void> {
  const builds = compiledBuilds.flatMap(({ forTail, label }) => (forTail ? [{ executable: forTail, label }] : []));
  if (builds.length === 0) return;
  const quietly: RunOptions = {
    ...runOptions,
    onSample: () => undefined,
    onProgress: (progress) => {
      if ("round" in progress) runOptions.onProgress({ ...progress, phase: "tail" });
    },
  };
  const measurement = new Measurement(context, language, builds, quietly, planForTail(language.plan));
  try {
    await measurement.run();
  } catch (error) {
    if (!(error instanceof Failure) || error.status === "cancelled") throw error;
    for (const { notes } of findings) notes.push(`There is no tail. ${error.message}`);
    return;
  }
  measurement.rosters.forEach((benchmarkSet, build) => {
    const entries = measurement.entries.filter((entry) => entry.benchmarkSet === benchmarkSet);
    addTail(findings[build] as MeasuredBuild, entries);
  });
}
