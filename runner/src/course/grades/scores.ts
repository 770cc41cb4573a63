// Works out the points that a student's answers and submissions earn for an assignment.
import type { Grade } from "../../protocol/grades";
import type { Score } from "../../protocol/teaching";
import { isUndecided, isPassing } from "../../statistics/grades";
import type { StoredAssignment } from "../classes/assignments";

interface GradedSubmission {
  grade: Grade | null;
  at: number;
  /** Whether it was submitted after the model solution had been opened. */
  practice: boolean;
}

/** All that a student's scores come from. */
export interface StudentWork {
  /** By the question's key. */
  firstTries: Map<string, { right: boolean; at: number }>;
  /** By challenge: the first submission that got each grade. */
  grades: Map<string, GradedSubmission[]>;
}

export interface ScoringPolicy {
  countLate: boolean;
  countAfterSolution: boolean;
  /** Whether a question can still be answered. */
  isAsked(key: string): boolean;
}

const NO_WORK: Score = { points: null, state: "none", late: false };

const isLate = (at: number, due: number | null): boolean => due !== null && at > due;

function lessonScore(assignment: StoredAssignment, work: StudentWork, policy: ScoringPolicy): Score {
  const { questions, due, points } = assignment;
  let asked = 0;
  let tried = 0;
  let right = 0;
  let late = false;
  for (const key of questions) {
    const firstTry = work.firstTries.get(key);
    // A question that has been removed still counts for those who answered it, and not against the rest.
    if (firstTry || policy.isAsked(key)) asked += 1;
    if (!firstTry) continue;
    tried += 1;
    const triedLate = isLate(firstTry.at, due);
    if (triedLate) late = true;
    if (firstTry.right && (policy.countLate || !triedLate)) right += 1;
  }
  if (tried === 0) return NO_WORK;
  const rounded = Math.round((100 * points * right) / asked) / 100;
  // Rounding must not take it past the maximum, which an importer would refuse.
  const earned = Math.min(points, rounded);
  return { points: earned, state: tried < asked ? "started" : "done", late };
}

const hasPass = (submissions: GradedSubmission[]): boolean => submissions.some(({ grade }) => isPassing(grade));

function challengeScore(assignment: StoredAssignment, work: StudentWork, policy: ScoringPolicy): Score {
  const { name, due, points } = assignment;
  const all = work.grades.get(name);
  if (!all) return NO_WORK;
  const eligible = all.filter(({ practice }) => !practice || policy.countAfterSolution);
  const inTime = eligible.filter(({ at }) => !isLate(at, due));
  const counted = policy.countLate ? eligible : inTime;
  const late = !hasPass(inTime) && all.some(({ at }) => isLate(at, due));

  if (hasPass(counted)) return { points, state: "done", late };
  if (counted.some(({ grade }) => isUndecided(grade))) return { points: null, state: "undecided", late };
  const score: Score = { points: 0, state: hasPass(all) ? "done" : "started", late };
  if (eligible.length < all.length) score.afterSolution = true;
  return score;
}

export function scoreOf(assignment: StoredAssignment, work: StudentWork, policy: ScoringPolicy): Score {
  if (assignment.kind === "lesson") return lessonScore(assignment, work, policy);
  return challengeScore(assignment, work, policy);
}
