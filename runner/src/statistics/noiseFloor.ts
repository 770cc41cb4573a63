// Works out what the machine's own pauses would do to the percentiles of perfectly steady code.
import type { Latency } from "../protocol/reports";
import { addToBucket, type Buckets, latencyOf, nsAt } from "./latency";

/** What a loop that only read the clock saw. */
export interface IdleLoop {
  /** How long it ran, with the pauses left out. */
  runningNs: number;
  /** `afterNs` is the running time before the pause. */
  pauses: { afterNs: number; ns: number }[];
}

/**
 * Cuts the loop's running time into operations of one length, and adds each pause to the operation that it fell in.
 * An operation of 10 µs thus meets a pause a thousand times as often as one of 10 ns, as it would in a real run.
 */
function steadyOperations({ runningNs, pauses }: IdleLoop, operationNs: number): Buckets {
  const operations = Math.floor(runningNs / operationNs);
  const delays = new Map<number, number>();
  for (const { afterNs, ns } of pauses) {
    const operation = Math.floor(afterNs / operationNs);
    if (operation < operations) delays.set(operation, (delays.get(operation) ?? 0) + ns);
  }
  const buckets: Buckets = new Map();
  if (operations > delays.size) buckets.set(operationNs, operations - delays.size);
  for (const delay of delays.values()) addToBucket(buckets, operationNs + delay, 1);
  return buckets;
}

/** Adds the floor for operations as long as the latency's median, at the percentiles that both have the values for. */
export function withNoiseFloor(latency: Latency, idleLoop: IdleLoop): Latency {
  const medianNs = Math.max(1, nsAt(latency, 50) ?? 1);
  const buckets = steadyOperations(idleLoop, medianNs);
  if (buckets.size === 0) return latency;
  const steady = latencyOf(latency.name, [buckets]);
  const floor = steady.percentiles
    .filter(({ percentile }) => percentile >= 50 && nsAt(latency, percentile) !== undefined)
    .map(({ percentile, ns }) => ({ percentile, ns }));
  return { ...latency, floor };
}
