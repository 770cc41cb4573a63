// Puts the grading of an attempt at a challenge into words.
import type { Grade, Grading, Timing } from "../grades";

export const GRADE_TITLES: Record<Grade, string> = {
  stretch: "Stretch goal reached",
  pass: "Passed",
  "too-slow": "Correct, but too slow",
  unclear: "Could not tell",
  correct: "Correct",
  wrong: "Wrong answer",
  failed: "Did not run",
  "not-graded": "Not graded",
};

export const formatSpeedup = (factor: number): string => `${Number(factor.toPrecision(3))}x`;

export function describeTiming({ speedup, low, high }: Timing): string {
  return `${formatSpeedup(speedup)} the original's speed, between ${formatSpeedup(low)} and ${formatSpeedup(high)}.`;
}

export function describeGrading({ grade, message, timing }: Grading): string {
  const sentences = [`${GRADE_TITLES[grade]}.`];
  if (timing) sentences.push(describeTiming(timing));
  if (message) sentences.push(message);
  return sentences.join(" ");
}
