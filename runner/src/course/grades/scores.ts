// Works out the points that a student's answers and submissions earn for an assignment.
import type { Grade } from "../../protocol/grades";
import type { Score } from "../../protocol/teaching";
import { isUndecided, passes } from "../../statistics/grades";
import type { Assigned } from "../classes/assignments";

interface Graded {
  grade: Grade | null;
  at: number;
  /** Whether it was submitted after the model solution had been opened. */
  practice: boolean;
}

/** All that a student's scores come from. */
export interface Efforts {
  firstTries: Map<string, { right: boolean; at: number }>;
  /** By challenge: for each grade, when it was first got. */
  grades: Map<string, Graded[]>;
}

export interface Policy {
  countLate: boolean;
  countAfterSolution: boolean;
  /** Whether a question can still be answered. */
  isAsked(key: string): boolean;
}

const NO_WORK: Score = { points: null, state: "none", late: false };

function lessonScore({ questions, due, points }: Assigned, { firstTries }: Efforts, policy: Policy): Score {
  let asked = 0;
  let tried = 0;
  let right = 0;
  let late = false;
  for (const key of questions) {
    const first = firstTries.get(key);
    // A question that has been removed still counts for those who answered it, and not against the rest.
    if (first || policy.isAsked(key)) asked += 1;
    if (!first) continue;
    const isLate = first.at > (due ?? Infinity);
    tried += 1;
    late ||= isLate;
    if (first.right && (policy.countLate || !isLate)) right += 1;
  }
  if (tried === 0) return NO_WORK;
  // Rounding must not take it past the maximum, which an importer would refuse.
  const earned = Math.min(points, Math.round((100 * points * right) / asked) / 100);
  return { points: earned, state: tried < asked ? "started" : "done", late };
}

const hasPass = (submissions: Graded[]): boolean => submissions.some(({ grade }) => passes(grade));

function challengeScore({ name, due, points }: Assigned, { grades }: Efforts, policy: Policy): Score {
  const all = grades.get(name);
  if (!all) return NO_WORK;
  const isInTime = ({ at }: Graded): boolean => at <= (due ?? Infinity);
  const eligible = all.filter(({ practice }) => !practice || policy.countAfterSolution);
  const inTime = eligible.filter(isInTime);
  const counted = policy.countLate ? eligible : inTime;
  const late = !hasPass(inTime) && !all.every(isInTime);
  if (hasPass(counted)) return { points, state: "done", late };
  if (counted.some(({ grade }) => isUndecided(grade))) return { points: null, state: "undecided", late };
  const score: Score = { points: 0, state: hasPass(all) ? "done" : "started", late };
  return eligible.length < all.length ? { ...score, afterSolution: true } : score;
}

export function scoreOf(assignment: Assigned, efforts: Efforts, policy: Policy): Score {
  return (assignment.kind === "lesson" ? lessonScore : challengeScore)(assignment, efforts, policy);
}
