// The data of the page "Does it hold?", which sets published savings of time beside those that were recorded here.
import type { LessonLink } from "@runner/protocol/lessons";

/** A saving is a percentage of the baseline's time, and negative for a loss. */
export interface Saving {
  toolchain: string;
  saving: number;
  low: number;
  high: number;
  verdict: string;
}

export interface PublishedRow {
  technique: string;
  /** Who published it. */
  by: string;
  saving: number;
  /** Why our savings differ from theirs, or agree with it. */
  why: string;
  lesson: LessonLink | undefined;
  /** One for each toolchain. */
  ours: Saving[];
  /** Where and when ours were recorded. */
  place: string;
  outdated: boolean;
}

/** With a true minus sign. */
export const formatPercent = (percent: number): string => `${percent}%`.replace("-", "−");

export function toolchainsIn(rows: PublishedRow[]): string[] {
  const ids = rows.flatMap((row) => row.ours).map(({ toolchain }) => toolchain);
  return [...new Set(ids)];
}
