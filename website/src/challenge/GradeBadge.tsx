// Shows a submission's grade in words and in colour, with its speed-up.
import type { Grade } from "@runner/protocol/grades";
import { formatSpeedup, GRADE_TITLES } from "@runner/protocol/wording/grades";
import { isUndecided, isPassing } from "@runner/statistics/grades";
import type { ReactNode } from "react";

interface Props {
  /** Null while it is being graded. */
  grade: Grade | null;
  speedup?: number | null;
}

const TONE_SYMBOLS = { good: "✓ ", open: "", bad: "✗ " };

function toneOf(grade: Grade | null): keyof typeof TONE_SYMBOLS {
  if (isPassing(grade)) return "good";
  return isUndecided(grade) ? "open" : "bad";
}

export function gradeText({ grade, speedup }: Props): string {
  const title = grade ? GRADE_TITLES[grade] : "Being graded";
  return speedup ? `${title}, ${formatSpeedup(speedup)}` : title;
}

export function GradeBadge({ grade, speedup }: Props): ReactNode {
  const tone = toneOf(grade);
  return (
    <span className="mark" data-tone={tone}>
      {TONE_SYMBOLS[tone]}
      {gradeText({ grade, speedup })}
    </span>
  );
}
