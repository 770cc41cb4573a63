// Turns what was observed of each benchmark into a row of the result: its time, its interval and its warnings.
import type { Benchmark, Costs, Warning } from "../protocol/results";
import { MIN_PROCESSES, processTimeOf } from "./comparisons";
import { EMPTY_LOOP_NS, IMPLAUSIBLE_SPEEDUP } from "./emptyLoops";
import { type Estimate, estimateTime, median, significant, sumBy } from "./intervals";
import { nameOf, type NameParts } from "./names";

/** Everything observed of one benchmark, over all of its processes. */
export interface Observations extends NameParts {
  threads: number;
  /** How many operations one iteration of the timed loop counts as. */
  operations: number;
  /** Whether the source shows that nothing uses its work. */
  unused: boolean;
  /** Nanoseconds per operation, by the number of the round. Processes of the same round are a pair. */
  samples: Map<number, number[]>;
  /** For a benchmark, the one loop of each round. */
  loops: Map<number, { operations: number; lengthNs: number }>;
  /** How many of the samples spent long waiting for a core. */
  disturbed: number;
  /** The distinct checksums, in the order seen. */
  checksums: string[];
  counters: Map<string, number[]>;
  costs: Costs | null;
  error: string | null;
  /** Whether its error is that the job's time ran out before it could run. */
  outOfTime?: boolean;
  warnings: Set<Warning>;
}

/** Half a cycle at 5 GHz: no iteration that does any work is quicker. */
const FASTEST_REAL_NS = 0.1;
/** With a larger share of disturbed samples, the machine counts as noisy. */
export const MAX_DISTURBED_SHARE = 0.25;

export function emptyObservations(benchmark: NameParts & Partial<Observations>): Observations {
  return {
    threads: 1,
    operations: 1,
    unused: false,
    samples: new Map(),
    loops: new Map(),
    disturbed: 0,
    checksums: [],
    counters: new Map(),
    costs: null,
    error: null,
    warnings: new Set(),
    ...benchmark,
  };
}

/** `peerTimes` are those of the benchmarks with the same arguments. */
function looksOptimisedAway({ operations, checksums, unused }: Observations, ns: number, peerTimes: number[]): boolean {
  const iterationNs = ns * operations;
  if (iterationNs < FASTEST_REAL_NS) return true;
  const isSuspect = unused || peerTimes.some((peerNs) => peerNs > IMPLAUSIBLE_SPEEDUP * ns);
  return isSuspect && iterationNs < EMPTY_LOOP_NS && checksums.length === 0;
}

function samplesOf({ samples, loops }: Observations): Benchmark["samples"] {
  return [...samples].map(([round, times]) => {
    const sample = { heat: round, ns: times.map(significant) };
    const loop = loops.get(round);
    return loop ? { ...sample, operations: loop.operations } : sample;
  });
}

/** A counter is null if it was ever not a finite number. */
function countersOf({ counters }: Observations): Benchmark["counters"] {
  const medianOf = (values: number[]): number | null =>
    values.every(Number.isFinite) ? significant(median(values)) : null;
  return Object.fromEntries([...counters].map(([name, values]) => [name, medianOf(values)]));
}

function timeFieldsOf(time: Estimate | undefined): Pick<Benchmark, "ns" | "low" | "high"> {
  if (!time) return { ns: null, low: null, high: null };
  return { ns: significant(time.value), low: significant(time.low), high: significant(time.high) };
}

function rowOf(observed: Observations, peerTimes: number[]): Benchmark {
  const { family, args, threads, error, checksums, costs } = observed;
  const samples = error === null ? samplesOf(observed) : [];
  const rounds = sumBy(samples, ({ ns }) => ns.length);
  const time = rounds > 0 ? estimateTime(samples.map(processTimeOf)) : undefined;

  const warnings = new Set(observed.warnings);
  if (time) {
    if (looksOptimisedAway(observed, time.value, peerTimes)) warnings.add("optimised-away");
    if (samples.length < MIN_PROCESSES) warnings.add("few-rounds");
    const wasOftenDisturbed = observed.disturbed > MAX_DISTURBED_SHARE * rounds;
    if (wasOftenDisturbed && !warnings.has("too-few-cores")) warnings.add("noisy-machine");
  }
  if (checksums.length > 1) warnings.add("unstable-checksum");

  const loopLengths = [...observed.loops.values()].map(({ lengthNs }) => lengthNs);
  const longestLoop = time && loopLengths.length > 0 ? { loopNs: significant(Math.max(...loopLengths)) } : {};
  return {
    name: nameOf(observed),
    family,
    args,
    ...timeFieldsOf(time),
    rounds,
    ...longestLoop,
    samples,
    threads,
    counters: countersOf(observed),
    costs,
    checksum: checksums[0] ?? null,
    error,
    warnings: [...warnings],
  };
}

export function rowsOf(benchmarks: readonly Observations[]): Benchmark[] {
  const medians = benchmarks.map(({ args, samples }) => ({ args, ns: median([...samples.values()].flat()) }));
  return benchmarks.map((observed) => {
    const peerTimes = medians.filter(({ args }) => args === observed.args).map(({ ns }) => ns);
    return rowOf(observed, peerTimes);
  });
}
