// Sends a listing to the right worker, so that it shows the code that was timed.
import { dependsOnCpu } from "@runner/protocol/cpuDependence";
import type { Job, JobResult, ListingRequest, MeasurementRequest } from "@runner/protocol/jobs";
import { runJob } from "../runner/client";

/** The listing, tied to that worker if another worker might make other code. */
export function listedOn(machine: string | undefined, listing: ListingRequest): ListingRequest {
  return dependsOnCpu(listing) ? { ...listing, machine } : listing;
}

/** Runs both jobs of a Run. A listing that depends on the CPU waits to learn which worker did the timing. */
export async function listAndTime(
  baseUrl: string,
  listing: ListingRequest,
  timing: MeasurementRequest,
  signal: AbortSignal,
  onUpdate: (job: Job) => void,
): Promise<{ listed: JobResult; timed: JobResult }> {
  const measuring = runJob(baseUrl, timing, signal, onUpdate);
  const machine = dependsOnCpu(listing) ? workerOf(await measuring) : undefined;
  const listed = await runJob(baseUrl, listedOn(machine, listing), signal, () => undefined);
  return { listed, timed: await measuring };
}

function workerOf({ builds }: JobResult): string | undefined {
  return builds[0]?.machine.name;
}
