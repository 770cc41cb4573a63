import type { Costs } from "../../protocol/results";
import { significant } from "../../statistics/intervals";
import type { Observations } from "../../statistics/summary";
import type { Sample } from "./channel";

/** A benchmark's record, which outlives any one process. */
export interface Tally extends Observations {
  /** What to call it in a message. */
  title: string;
  size: number;
  slow: boolean;
  lengthened: boolean;
  totals: Sample["costs"];
}

/** Below any real time; it keeps a loop that the compiler deleted from being a zero to divide by. */
const SHORTEST_NS = 1e-6;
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

export function addSample(tally: Tally, heat: number, { ns, disturbed, counters }: Sample): void {
  addTime(tally, heat, ns);
  if (disturbed) tally.disturbed += 1;
  for (const [name, value] of counters) {
    if (!tally.counters.has(name) && tally.counters.size < COUNTERS_KEPT) tally.counters.set(name, []);
    tally.counters.get(name)?.push(value ?? NaN);
  }
}

/** Counts from one source add up. Those from another, which come later and only on request, replace them. */
export function addCosts(tally: Tally, costs: Sample["costs"]): void {
  if (!costs) return;
  const { source } = costs;
  const totals = tally.totals?.source === source ? tally.totals : { source, operations: 0, counts: {} };
  totals.operations += costs.operations;
  const each: Costs = { source };
  for (const [name, count] of Object.entries(costs.counts) as [keyof typeof costs.counts, number][]) {
    const total = (totals.counts[name] ?? 0) + count;
    totals.counts[name] = total;
    each[name] = significant(total / totals.operations);
  }
  tally.totals = totals;
  tally.costs = each;
}
