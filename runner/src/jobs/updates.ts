import type { RunOptions } from "../measuring/runOptions";
import type { Job, Progress } from "../protocol/jobs";
import { byFamily, labelledRow } from "../statistics/builds";
import { rowsOf } from "../statistics/summary";

/** News of a running job. What is left out has not changed. */
export type Update = { progress: Progress } | { partial: Job["partial"] };

/** Whoever watches a job may share its machine, and draws each update while the job is being timed. */
const PROGRESS_MS = 100;
const PARTIAL_MS = 500;

/** Turns what a measurement tells of itself into updates, at a limited rate. `labels` are those of its builds. */
export function throttled(
  labels: string[],
  send: (update: Update) => void,
): Pick<RunOptions, "onProgress" | "onSample"> {
  let phase: Progress["phase"] | undefined;
  let progressAt = 0;
  let partialAt = -Infinity;
  return {
    onProgress: (progress) => {
      if (progress.phase === phase && performance.now() - progressAt < PROGRESS_MS) return;
      phase = progress.phase;
      progressAt = performance.now();
      send({ progress });
    },
    onSample: (soFar) => {
      if (performance.now() - partialAt < PARTIAL_MS) return;
      const rows = soFar().flatMap((observations, build) =>
        rowsOf(observations).map((row) => ({ row, label: labels[build] })),
      );
      const partial = byFamily(rows, ({ row }) => row.family).map(({ row, label }) => ({
        ...(label ? labelledRow(row, label) : row),
        samples: [],
        warnings: [],
      }));
      send({ partial });
      partialAt = performance.now();
    },
  };
}
