// Turns the timed rounds of a challenge's original and an attempt into a speed-up and a grade.
import type { GradingRules } from "../protocol/challenges";
import type { Grade, Timing } from "../protocol/grades";
import { lengthMatters } from "./agreement";
import {
  estimateSpeedup,
  estimateTime,
  type Interval,
  type ProcessPair,
  type ProcessTime,
  significant,
  sumBy,
} from "./intervals";
import { disturbanceOf, ownNs, type StopwatchReading } from "./readings";

type Goals = Pick<GradingRules, "pass" | "stretch">;
type SpeedupAndGoals = Interval & Goals & Pick<Timing, "busy">;

/** One process's part in a round: it makes the input, and then computes the answer. */
export interface RoundReadings {
  setUp: StopwatchReading;
  run: StopwatchReading;
}

export interface Round {
  original: RoundReadings;
  attempt: RoundReadings;
}

/** How many times as long as the original an attempt may take over the same set-up, before that counts as its work. */
const SET_UP_ALLOWANCE = 1.5;

/** All of one pair's time over all of its rounds, so that a cost which is paid in only one round counts in full. */
function timesOf(rounds: readonly Round[]): ProcessPair {
  const totalNs = (role: keyof Round, part: keyof RoundReadings): number =>
    sumBy(rounds, (round) => ownNs(round[role][part]));
  const perRound = (ns: number): ProcessTime => ({ ns: Math.max(1, ns / rounds.length), operations: rounds.length });
  // An attempt gains nothing by doing its work while its input is being made, where only the trial's code should run.
  const hiddenNs = Math.max(0, totalNs("attempt", "setUp") - SET_UP_ALLOWANCE * totalNs("original", "setUp"));
  return [perRound(totalNs("original", "run")), perRound(totalNs("attempt", "run") + hiddenNs)];
}

/** Whether the first pair, which ran more rounds, met something that the others were too short for. */
export function needsLongPairs(pairs: readonly Round[][]): boolean {
  const speedups = pairs.map(timesOf).map(([original, attempt]) => original.ns / attempt.ns);
  return lengthMatters([speedups]);
}

/** `pairs` holds the rounds of each pair of processes. */
export function timingOf(pairs: readonly Round[][], { pass, stretch }: Goals): Timing {
  const times = pairs.map(timesOf);
  const { value, low, high } = estimateSpeedup(times);
  const rounds = pairs.flat();
  const { busy, errorFactor } = disturbanceOf([
    rounds.map(({ original }) => original.setUp),
    rounds.map(({ original }) => original.run),
    rounds.map(({ attempt }) => attempt.setUp),
    rounds.map(({ attempt }) => attempt.run),
  ]);
  const originalTime = estimateTime(times.map(([original]) => original));
  const attemptTime = estimateTime(times.map(([, attempt]) => attempt));
  return {
    speedup: significant(value),
    low: significant(low / errorFactor),
    high: significant(high * errorFactor),
    originalNs: significant(originalTime.value),
    attemptNs: significant(attemptTime.value),
    rounds: rounds.length,
    pass,
    stretch,
    busy,
  };
}

/**
 * A goal is reached, or missed, only by the whole interval. None is missed on a busy machine, where other programs also
 * slow an attempt down in ways that cannot be seen, as by emptying the caches.
 */
export function gradeOf({ low, high, pass, stretch, busy }: SpeedupAndGoals): Grade {
  if (low >= stretch) return "stretch";
  if (low >= pass) return "pass";
  if (high < pass && !busy) return "too-slow";
  return "unclear";
}

/** Whether the interval contains neither goal, so that more rounds are not needed. */
export function isSettled({ low, high, pass, stretch }: SpeedupAndGoals): boolean {
  return [pass, stretch].every((goal) => low >= goal || high < goal);
}

export function isPassing(grade: Grade | null | undefined): boolean {
  return grade === "pass" || grade === "stretch";
}

/** Neither a pass nor a fail: it is to be measured again. */
export function isUndecided(grade: Grade | null): boolean {
  return grade === null || grade === "unclear" || grade === "not-graded";
}
