// What a running job tells whoever is watching it, and how often.
import * as z from "zod";
import type { RunOptions } from "../measuring/runOptions";
import { Job, Progress } from "../protocol/jobs";
import { orderByFamily, rowWithBuildLabel } from "../statistics/builds";
import { rowsOf } from "../statistics/summary";

/** One part of a job's state that has changed: its phase, or its times so far. */
export const Update = z.union([z.object({ progress: Progress }), z.object({ partial: Job.shape.partial })]);
export type Update = z.infer<typeof Update>;

/** A job that waits for another process to finish measuring shows as next in the queue. */
export const WAITING_FOR_MACHINE: Progress = { phase: "queued", position: 1 };

/** Whoever watches a job may share its machine, and draws each update while the job is being timed. */
const PROGRESS_INTERVAL_MS = 100;
const PARTIAL_INTERVAL_MS = 500;

/** Sends every change of phase, and progress within a phase at a limited rate. */
export function progressSender(send: (update: Update) => void): RunOptions["onProgress"] {
  let phase: Progress["phase"] | undefined;
  let sentAt = 0;
  return (progress) => {
    if (progress.phase === phase && performance.now() - sentAt < PROGRESS_INTERVAL_MS) return;
    phase = progress.phase;
    sentAt = performance.now();
    send({ progress });
  };
}

/** Sends the times so far at a limited rate. `labels` are those of the builds, and are empty for a single build. */
export function partialSender(labels: string[], send: (update: Update) => void): RunOptions["onSample"] {
  let sentAt = -Infinity;
  return (observationsSoFar) => {
    if (performance.now() - sentAt < PARTIAL_INTERVAL_MS) return;
    const rows = observationsSoFar().flatMap((observations, build) =>
      rowsOf(observations).map((row) => ({ row, label: labels[build] })),
    );
    const partial = orderByFamily(rows, ({ row }) => row.family).map(({ row, label }) => {
      const named = label ? rowWithBuildLabel(row, label) : row;
      return { ...named, samples: [], warnings: [] };
    });
    send({ partial });
    sentAt = performance.now();
  };
}
