// What a worker says of itself, and the state of the workers and the queue that the server reports.
import * as z from "zod";
import { LIBRARY_IDS } from "./libraries";
import { Machine } from "./results";

/** Measurements and listings wait in separate queues, called lanes. Every job that runs code is a measurement. */
export const LANES = ["measurements", "listings"] as const;
export const Lane = z.enum(LANES);
export type Lane = z.infer<typeof Lane>;

export const WorkerName = z.string().regex(/^\w[\w.-]{0,62}$/, "must be up to 63 letters, digits, dots and dashes");

const Count = z.int().min(0);
const ByLane = z.object({ measurements: Count, listings: Count });

export const WorkerInfo = z
  .object({
    name: WorkerName,
    version: z
      .string()
      .max(100)
      .describe("Of Hotpath, its code and its pins. Jobs go only to a worker with the server's."),
    machine: Machine.describe("Its `cores` counts those that it measures on."),
    measuringCores: z.array(z.int()),
    features: z.array(z.string()).describe("As /proc/cpuinfo names them."),
    toolchains: z.array(z.string()),
    libraries: z.array(z.enum(LIBRARY_IDS)),
    slots: ByLane.describe("How many jobs it takes at once."),
    problem: z.string().nullable().describe("Why it cannot run code."),
    draining: z.boolean(),
  })
  .meta({ id: "Worker" });
export type WorkerInfo = z.infer<typeof WorkerInfo>;

/** Whether the worker can be given jobs. */
export function isReady({ problem, draining }: WorkerInfo): boolean {
  return problem === null && !draining;
}

export const RunnerStatus = z
  .object({
    problem: z.string().nullable(),
    workers: z.array(WorkerInfo.extend({ running: ByLane })),
    lanes: z.array(z.object({ lane: Lane, waiting: Count, running: Count, longestWaitMs: z.number() })),
    mostWaiting: Count,
  })
  .meta({ id: "RunnerStatus" });
export type RunnerStatus = z.infer<typeof RunnerStatus>;
