import type { Grade } from "@runner/protocol/grades";
import { formatSpeedup, GRADE_TITLES } from "@runner/protocol/wording/grades";
import { isUndecided, passes } from "@runner/statistics/grades";
import type { ReactNode } from "react";

interface Graded {
  grade: Grade | null;
  speedup?: number | null;
}

export function gradeText({ grade, speedup }: Graded): string {
  return (grade ? GRADE_TITLES[grade] : "Being graded") + (speedup ? `, ${formatSpeedup(speedup)}` : "");
}

export function GradeBadge(graded: Graded): ReactNode {
  const tone = passes(graded.grade) ? "good" : isUndecided(graded.grade) ? "open" : "bad";
  return (
    <span className="mark" data-tone={tone}>
      {{ good: "✓ ", open: "", bad: "✗ " }[tone]}
      {gradeText(graded)}
    </span>
  );
}
