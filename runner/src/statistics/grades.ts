// Turns the rounds that the original and an attempt played into a speed-up and a grade.
import type { GradingRules } from "../protocol/challenges";
import type { Grade, Timing } from "../protocol/grades";
import { lengthMatters } from "./agreement";
import { type Estimate, estimateSpeedup, estimateTime, type ProcessTime, significant } from "./intervals";
import { disturbanceOf, ownNs, type Reading } from "./readings";

type Goals = Pick<GradingRules, "pass" | "stretch">;

/** One player's part in a round: making the input, then answering. */
export interface Turn {
  dealing: Reading;
  playing: Reading;
}

export interface Round {
  original: Turn;
  attempt: Turn;
}

/** How much longer than the original an attempt may take over the same set-up before that counts as its work. */
const DEALING_SLACK = 1.5;

/** All of one pair's time over all of its rounds, so that a cost which is paid in only one round counts in full. */
function timesOf(rounds: readonly Round[]): [original: ProcessTime, attempt: ProcessTime] {
  const total = (player: keyof Round, part: keyof Turn): number =>
    rounds.reduce((sum, round) => sum + ownNs(round[player][part]), 0);
  const perRound = (ns: number): ProcessTime => ({ ns: Math.max(1, ns / rounds.length), operations: rounds.length });
  // An attempt gains nothing by doing its work while its input is being made, where only the trial's code should run.
  const hiddenNs = Math.max(0, total("attempt", "dealing") - DEALING_SLACK * total("original", "dealing"));
  return [perRound(total("original", "playing")), perRound(total("attempt", "playing") + hiddenNs)];
}

/** Whether the first pair, which played longer, met something that the others were too short for. */
export function needsLongPairs(pairs: readonly Round[][]): boolean {
  return lengthMatters([pairs.map(timesOf).map(([original, attempt]) => original.ns / attempt.ns)]);
}

/** `pairs` holds the rounds of each pair of processes. */
export function timingOf(pairs: readonly Round[][], { pass, stretch }: Goals): Timing {
  const times = pairs.map(timesOf);
  const { value, low, high } = estimateSpeedup(times);
  const rounds = pairs.flat();
  const { busy, doubt } = disturbanceOf([
    rounds.map(({ original }) => original.dealing),
    rounds.map(({ original }) => original.playing),
    rounds.map(({ attempt }) => attempt.dealing),
    rounds.map(({ attempt }) => attempt.playing),
  ]);
  return {
    speedup: significant(value),
    low: significant(low / doubt),
    high: significant(high * doubt),
    originalNs: significant(estimateTime(times.map(([original]) => original)).value),
    attemptNs: significant(estimateTime(times.map(([, attempt]) => attempt)).value),
    rounds: rounds.length,
    pass,
    stretch,
    busy,
  };
}

type Judged = Pick<Estimate, "low" | "high"> & Goals & Pick<Timing, "busy">;

/**
 * A goal is reached, or missed, only by the whole interval. None is missed on a busy machine, where other programs also
 * slow a player down in ways that cannot be seen, as by emptying the caches.
 */
export function gradeOf({ low, high, pass, stretch, busy }: Judged): Grade {
  if (low >= stretch) return "stretch";
  if (low >= pass) return "pass";
  return high < pass && !busy ? "too-slow" : "unclear";
}

export function isSettled({ low, high, pass, stretch }: Judged): boolean {
  return [pass, stretch].every((goal) => low >= goal || high < goal);
}

export const passes = (grade: Grade | null | undefined): boolean => grade === "pass" || grade === "stretch";

/** Neither a pass nor a fail: it is to be measured again. */
export const isUndecided = (grade: Grade | null): boolean =>
  grade === null || grade === "unclear" || grade === "not-graded";
