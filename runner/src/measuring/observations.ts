// Adds what a harness or a program reports to a benchmark's observations, which outlive any one process.
import type { Costs } from "../protocol/results";
import { significant, sumBy } from "../statistics/intervals";
import type { Observations } from "../statistics/summary";
import type { Loop, LastAnswer } from "./messages";

export interface TimedLoop extends Loop {
  round: number;
  long: boolean;
}

/** Below any real time. */
const MIN_NS = 1e-6;
/** A second checksum is enough to show that it is unstable. */
const MAX_CHECKSUMS = 2;
const MAX_COUNTERS = 16;

/** Keeps a loop that the compiler deleted from being a zero to divide by. */
export function nonZeroNs(ns: number): number {
  return Math.max(ns, MIN_NS);
}

export function addChecksum({ checksums }: Observations, checksum: string | null): void {
  if (checksum === null || checksums.includes(checksum)) return;
  if (checksums.length < MAX_CHECKSUMS) checksums.push(checksum);
}

export function addTime({ samples }: Observations, round: number, ns: number): void {
  const times = samples.get(round) ?? [];
  times.push(nonZeroNs(ns));
  samples.set(round, times);
}

/** Notes what any run of a benchmark shows, whether or not its time counts. Returns the loop, unless it failed. */
export function addLastAnswer(observed: Observations, lastAnswer: LastAnswer): Loop | undefined {
  if (lastAnswer.type === "error") {
    observed.error = lastAnswer.message;
    return undefined;
  }
  addChecksum(observed, lastAnswer.checksum);
  observed.threads = Math.max(observed.threads, lastAnswer.threads);
  if (!lastAnswer.settled) observed.warnings.add("still-warming-up");
  return lastAnswer;
}

/** The costs of one operation, averaged over all of those loops. */
export function costsOf(loops: readonly Loop[]): Costs | null {
  const totals = loops.flatMap(({ costs }) => costs ?? []);
  const [first] = totals;
  if (!first) return null;
  const operations = sumBy(totals, (total) => total.operations);
  const costs: Costs = { source: first.source };
  for (const name of Object.keys(first.counts) as (keyof typeof first.counts)[]) {
    costs[name] = significant(sumBy(totals, ({ counts }) => counts[name] ?? 0) / operations);
  }
  return costs;
}

/** A counter may be a total over the loop, so those of long and short loops cannot be mixed. Only long ones count. */
function countersOf(loops: readonly TimedLoop[]): Observations["counters"] {
  const valuesByName: Observations["counters"] = new Map();
  for (const { counters } of loops.filter(({ long }) => long)) {
    for (const [name, value] of counters) {
      if (!valuesByName.has(name) && valuesByName.size < MAX_COUNTERS) valuesByName.set(name, []);
      valuesByName.get(name)?.push(value ?? NaN);
    }
  }
  return valuesByName;
}

/** Makes these the loops that the benchmark's figures come from, in place of any before. */
export function setTimedLoops(observed: Observations, loops: readonly TimedLoop[]): void {
  observed.samples = new Map(loops.map(({ round, ns }) => [round, [nonZeroNs(ns)]]));
  observed.loops = new Map(loops.map(({ round, operations, lengthNs }) => [round, { operations, lengthNs }]));
  observed.disturbed = loops.filter(({ disturbed }) => disturbed).length;
  observed.costs = costsOf(loops);
  observed.counters = countersOf(loops);

  const mostlyOverhead = loops.filter(({ ns, pauseOverheadNs }) => pauseOverheadNs > ns / 2);
  if (mostlyOverhead.length > loops.length / 2) observed.warnings.add("pause-overhead");
  else observed.warnings.delete("pause-overhead");
}
