import type { Benchmark, Comparison, Warning } from "../protocol/results";
import { estimateAcross, median } from "./intervals";
import { type Thresholds, verdictOf } from "./verdicts";

/** Everything observed of one benchmark. */
export interface Observations {
  family: string;
  args: string;
  /** How many operations one turn of the timed loop counts as. */
  operations: number;
  /** Nanoseconds per operation, by heat and then by round. Equal positions in two benchmarks are a pair. */
  samples: Map<number, number[]>;
  /** The distinct checksums, in the order seen. */
  checksums: string[];
  error: string | null;
  warnings: Set<Warning>;
}

export const FEWEST_PROCESSES = 3;
const FEWEST_ROUNDS = 6;
/** Half a cycle at 5 GHz: no loop that does any work turns faster. */
const FASTEST_REAL_NS = 0.1;
/** A harness's own loop may take this long. With no checksum to vouch for it, a vast lead at that speed is no result. */
const EMPTY_LOOP_NS = 1;
const INCREDIBLE_LEAD = 100;

export function nameOf({ family, args }: Pick<Observations, "family" | "args">): string {
  return args === "" ? family : `${family}/${args}`;
}

const significant = (value: number): number => Number(value.toPrecision(5));

function tooFew(processes: number[][]): boolean {
  return processes.length < FEWEST_PROCESSES || processes.flat().length < FEWEST_ROUNDS;
}

const typicalNs = ({ samples }: Observations): number => median([...samples.values()].flat());

function looksRemoved(observed: Observations, all: Observations[]): boolean {
  const ns = typicalNs(observed);
  const turnNs = ns * observed.operations;
  if (turnNs < FASTEST_REAL_NS) return true;
  const peers = all.filter(({ args }) => args === observed.args);
  return (
    turnNs < EMPTY_LOOP_NS &&
    observed.checksums.length === 0 &&
    peers.some((peer) => typicalNs(peer) > INCREDIBLE_LEAD * ns)
  );
}

function rowOf(observed: Observations, all: Observations[]): Benchmark {
  const { family, args, error, checksums } = observed;
  const processes = error === null ? [...observed.samples.values()] : [];
  const time = processes.length > 0 ? estimateAcross(processes) : undefined;
  const warnings = new Set(observed.warnings);
  if (time && looksRemoved(observed, all)) warnings.add("optimised-away");
  if (time && tooFew(processes)) warnings.add("few-rounds");
  if (checksums.length > 1) warnings.add("unstable-checksum");
  return {
    name: nameOf(observed),
    family,
    args,
    ns: time ? significant(time.value) : null,
    low: time ? significant(time.low) : null,
    high: time ? significant(time.high) : null,
    rounds: processes.flat().length,
    checksum: checksums[0] ?? null,
    error,
    warnings: [...warnings],
  };
}

function resultsDiffer({ checksums: a }: Observations, { checksums: b }: Observations): boolean {
  return a.length > 0 && b.length > 0 && (a[0] !== b[0] || a.length > 1 !== b.length > 1);
}

function pairedRatios(baseline: Observations, variant: Observations): number[][] {
  return [...variant.samples]
    .map(([heat, times]) =>
      times.flatMap((time, round) => {
        const other = baseline.samples.get(heat)?.[round];
        return other === undefined ? [] : [other / time];
      }),
    )
    .filter((ratios) => ratios.length > 0);
}

interface Entry {
  observed: Observations;
  row: Benchmark;
}

function compare(baseline: Entry, variant: Entry, thresholds: Thresholds): Comparison {
  const withheld = { baseline: baseline.row.name, variant: variant.row.name, speedup: null, low: null, high: null };
  if (resultsDiffer(baseline.observed, variant.observed)) return { ...withheld, verdict: "different-results" };
  const ratios = pairedRatios(baseline.observed, variant.observed);
  const warnings = [...baseline.row.warnings, ...variant.row.warnings];
  if (ratios.length === 0 || warnings.includes("optimised-away")) return { ...withheld, verdict: "unclear" };
  const speedup = estimateAcross(ratios);
  return {
    ...withheld,
    speedup: significant(speedup.value),
    low: significant(speedup.low),
    high: significant(speedup.high),
    verdict: tooFew(ratios) || warnings.includes("too-few-cores") ? "unclear" : verdictOf(speedup, thresholds),
  };
}

/** Among benchmarks with the same arguments: the one of the preferred family, or else the first. */
export function baselineAmong<T>(peers: T[], familyOf: (peer: T) => string, preferred?: string): T | undefined {
  return peers.find((peer) => familyOf(peer) === preferred) ?? peers[0];
}

export function summarise(
  observations: Observations[],
  thresholds: Thresholds,
  baselineFamily?: string,
): { benchmarks: Benchmark[]; comparisons: Comparison[] } {
  const entries = observations.map((observed) => ({ observed, row: rowOf(observed, observations) }));
  const working = entries.filter(({ row }) => row.error === null);
  const comparisons = working.flatMap((variant) => {
    const peers = working.filter(({ row }) => row.args === variant.row.args);
    const baseline = baselineAmong(peers, ({ row }) => row.family, baselineFamily);
    return baseline && baseline !== variant ? [compare(baseline, variant, thresholds)] : [];
  });
  return { benchmarks: entries.map(({ row }) => row), comparisons };
}
