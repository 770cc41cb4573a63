import type { Contest } from "../protocol/challenges";
import type { Grade, Timing } from "../protocol/grades";
import { type Estimate, estimateAcross, median, significant } from "./intervals";

type Goals = Pick<Contest, "pass" | "stretch">;

/** One player's part in a round, in nanoseconds: making the input, then answering. */
export interface Turn {
  dealing: number;
  playing: number;
}

export interface Round {
  original: Turn;
  attempt: Turn;
}

/** How much longer than the original an attempt may take over the same set-up before that counts as its work. */
const DEALING_SLACK = 1.5;

/** An attempt gains nothing by doing its work while its input is being made, where only the trial's code should run. */
export function chargedNs({ original, attempt }: Round): number {
  return attempt.playing + Math.max(0, attempt.dealing - DEALING_SLACK * original.dealing);
}

/** `heats` holds the rounds of each pair of processes. */
export function timingOf(heats: readonly Round[][], { pass, stretch }: Goals): Timing {
  const { value, low, high } = estimateAcross(
    heats.map((rounds) => rounds.map((round) => round.original.playing / chargedNs(round))),
  );
  const rounds = heats.flat();
  return {
    ...{ speedup: significant(value), low: significant(low), high: significant(high), pass, stretch },
    originalNs: significant(median(rounds.map(({ original }) => original.playing))),
    attemptNs: significant(median(rounds.map(chargedNs))),
    rounds: rounds.length,
  };
}

type Judged = Pick<Estimate, "low" | "high"> & Goals;

/** A goal is reached, or missed, only by the whole interval. */
export function gradeOf({ low, high, pass, stretch }: Judged): Grade {
  if (low >= stretch) return "stretch";
  if (low >= pass) return "pass";
  return high < pass ? "too-slow" : "unclear";
}

export function isSettled({ low, high, pass, stretch }: Judged): boolean {
  return [pass, stretch].every((goal) => low >= goal || high < goal);
}

export const passes = (grade: Grade | null | undefined): boolean => grade === "pass" || grade === "stretch";

/** Neither a pass nor a fail: it is to be measured again. */
export const isUndecided = (grade: Grade | null): boolean =>
  grade === null || grade === "unclear" || grade === "not-graded";
