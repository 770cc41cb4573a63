// A benchmark's record, which outlives any one process, and how loops and reports are added to it.
import type { Costs } from "../protocol/results";
import { significant } from "../statistics/intervals";
import type { Observations } from "../statistics/summary";
import type { Loop, Outcome } from "./messages";

export interface Tally extends Observations {
  /** What to call it in a message. */
  title: string;
}

/** Below any real time; it keeps a loop that the compiler deleted from being a zero to divide by. */
export const SHORTEST_NS = 1e-6;
const CHECKSUMS_KEPT = 2;
const COUNTERS_KEPT = 16;

export function addChecksum({ checksums }: Observations, checksum: string | null): void {
  if (checksum !== null && !checksums.includes(checksum) && checksums.length < CHECKSUMS_KEPT) checksums.push(checksum);
}

export function addTime({ samples }: Observations, heat: number, ns: number): void {
  const times = samples.get(heat) ?? [];
  samples.set(heat, times);
  times.push(Math.max(ns, SHORTEST_NS));
}

/** Notes what any run of a benchmark shows, whether or not its time counts. Returns the loop, unless it failed. */
export function addOutcome(tally: Tally, outcome: Outcome): Loop | undefined {
  if (outcome.type === "error") {
    tally.error = outcome.message;
    return undefined;
  }
  addChecksum(tally, outcome.checksum);
  tally.threads = Math.max(tally.threads, outcome.threads);
  if (!outcome.settled) tally.warnings.add("still-warming-up");
  return outcome;
}

/** For one operation, over all of those loops. */
export function costsOf(loops: readonly Loop[]): Costs | null {
  const all = loops.flatMap(({ costs }) => costs ?? []);
  const [first] = all;
  if (!first) return null;
  const operations = all.reduce((sum, each) => sum + each.operations, 0);
  const costs: Costs = { source: first.source };
  for (const name of Object.keys(first.counts) as (keyof typeof first.counts)[]) {
    costs[name] = significant(all.reduce((sum, { counts }) => sum + (counts[name] ?? 0), 0) / operations);
  }
  return costs;
}

export interface TimedLoop extends Loop {
  pass: number;
  long: boolean;
}

/** Makes these the loops that the benchmark's figures come from. */
export function countLoops(tally: Tally, loops: readonly TimedLoop[]): void {
  tally.samples = new Map(loops.map(({ pass, ns }) => [pass, [Math.max(ns, SHORTEST_NS)]]));
  tally.loops = new Map(loops.map(({ pass, operations, lengthNs }) => [pass, { operations, lengthNs }]));
  tally.disturbed = loops.filter(({ disturbed }) => disturbed).length;
  tally.costs = costsOf(loops);

  const mostlyOverhead = loops.filter(({ ns, pauseOverheadNs }) => pauseOverheadNs > ns / 2);
  if (mostlyOverhead.length > loops.length / 2) tally.warnings.add("pause-overhead");
  else tally.warnings.delete("pause-overhead");

  // A counter may be a total over the loop, so those of long and short loops cannot be mixed.
  tally.counters = new Map();
  for (const [name, value] of loops.filter(({ long }) => long).flatMap(({ counters }) => counters)) {
    if (!tally.counters.has(name) && tally.counters.size < COUNTERS_KEPT) tally.counters.set(name, []);
    tally.counters.get(name)?.push(value ?? NaN);
  }
}
