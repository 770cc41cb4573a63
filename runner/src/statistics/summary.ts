import type { Benchmark, Costs, Warning } from "../protocol/results";
import { FEWEST_PROCESSES, processTimeOf } from "./comparisons";
import { EMPTY_LOOP_NS, INCREDIBLE_LEAD } from "./emptyLoops";
import { estimateTime, median, significant } from "./intervals";

/** Everything observed of one benchmark. */
export interface Observations {
  family: string;
  args: string;
  threads: number;
  /** How many operations one turn of the timed loop counts as. */
  operations: number;
  /** Whether the source shows that nothing uses its work. */
  unused: boolean;
  /** Nanoseconds per operation, by the number of the pass. Processes of the same pass are a pair. */
  samples: Map<number, number[]>;
  /** For a benchmark, the one loop of each pass. */
  loops: Map<number, { operations: number; lengthNs: number }>;
  /** How many of the samples spent long waiting for a core. */
  disturbed: number;
  /** The distinct checksums, in the order seen. */
  checksums: string[];
  counters: Map<string, number[]>;
  costs: Costs | null;
  error: string | null;
  /** Whether its error is that the job's time ran out before its turn came. */
  outOfTime?: boolean;
  warnings: Set<Warning>;
}

/** Half a cycle at 5 GHz: no loop that does any work turns faster. */
const FASTEST_REAL_NS = 0.1;
export const MOST_DISTURBED = 0.25;

export function nameOf({ family, args }: Pick<Observations, "family" | "args">): string {
  return args === "" ? family : `${family}/${args}`;
}

export function unobserved(benchmark: Pick<Observations, "family" | "args"> & Partial<Observations>): Observations {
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

/** `peers` are the times of the benchmarks with the same arguments. */
function looksRemoved({ operations, checksums, unused }: Observations, ns: number, peers: number[]): boolean {
  const turnNs = ns * operations;
  if (turnNs < FASTEST_REAL_NS) return true;
  const suspect = unused || peers.some((peer) => peer > INCREDIBLE_LEAD * ns);
  return suspect && turnNs < EMPTY_LOOP_NS && checksums.length === 0;
}

function counterOf(values: number[]): number | null {
  return values.every(Number.isFinite) ? significant(median(values)) : null;
}

function samplesOf({ samples, loops }: Observations): Benchmark["samples"] {
  return [...samples].map(([heat, ns]) => {
    const loop = loops.get(heat);
    return { heat, ns: ns.map(significant), ...(loop && { operations: loop.operations }) };
  });
}

export function rowsOf(all: readonly Observations[]): Benchmark[] {
  const typical = all.map(({ args, samples }) => ({ args, ns: median([...samples.values()].flat()) }));
  return all.map((observed) => {
    const { family, args, threads, error, checksums, costs } = observed;
    const samples = error === null ? samplesOf(observed) : [];
    const rounds = samples.flatMap(({ ns }) => ns).length;
    const time = rounds > 0 ? estimateTime(samples.map(processTimeOf)) : undefined;
    const loopLengths = [...observed.loops.values()].map(({ lengthNs }) => lengthNs);
    const peers = typical.filter((peer) => peer.args === args).map(({ ns }) => ns);
    const warnings = new Set(observed.warnings);
    if (time && looksRemoved(observed, time.value, peers)) warnings.add("optimised-away");
    if (time && samples.length < FEWEST_PROCESSES) warnings.add("few-rounds");
    if (time && observed.disturbed > MOST_DISTURBED * rounds && !warnings.has("too-few-cores")) {
      warnings.add("noisy-machine");
    }
    if (checksums.length > 1) warnings.add("unstable-checksum");
    return {
      name: nameOf(observed),
      family,
      args,
      ns: time ? significant(time.value) : null,
      low: time ? significant(time.low) : null,
      high: time ? significant(time.high) : null,
      rounds,
      ...(time && loopLengths.length > 0 && { loopNs: significant(Math.max(...loopLengths)) }),
      samples,
      threads,
      counters: Object.fromEntries([...observed.counters].map(([name, values]) => [name, counterOf(values)])),
      costs,
      checksum: checksums[0] ?? null,
      error,
      warnings: [...warnings],
    };
  });
}
