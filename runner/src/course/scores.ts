import type { Grade } from "../protocol/grades";
import type { Score } from "../protocol/teaching";
import { isUndecided, passes } from "../statistics/grades";
import type { Assigned } from "./assignments";

/** All that a student's scores come from. */
export interface Efforts {
  firstTries: Map<string, { right: boolean; at: number }>;
  /** By challenge: for each grade, when it was first got. */
  grades: Map<string, { grade: Grade | null; at: number }[]>;
}

export interface Policy {
  countLate: boolean;
  /** Whether a question can still be answered. */
  isAsked(key: string): boolean;
}

const NO_WORK: Score = { points: null, state: "none", late: false };

function lessonScore({ questions, due, points }: Assigned, { firstTries }: Efforts, policy: Policy): Score {
  let [asked, tried, right, late] = [0, 0, 0, false];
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
  return { points: Math.round((100 * points * right) / asked) / 100, state: tried < asked ? "started" : "done", late };
}

function challengeScore({ name, due, points }: Assigned, { grades }: Efforts, { countLate }: Policy): Score {
  const all = grades.get(name);
  if (!all) return NO_WORK;
  const inTime = all.filter(({ at }) => at <= (due ?? Infinity));
  const counted = countLate ? all : inTime;
  const passed = (among: typeof all): boolean => among.some(({ grade }) => passes(grade));
  const late = !passed(inTime) && inTime.length < all.length;
  if (passed(counted)) return { points, state: "done", late };
  if (counted.some(({ grade }) => isUndecided(grade))) return { points: null, state: "undecided", late };
  return { points: 0, state: passed(all) ? "done" : "started", late };
}

export function scoreOf(assignment: Assigned, efforts: Efforts, policy: Policy): Score {
  return (assignment.kind === "lesson" ? lessonScore : challengeScore)(assignment, efforts, policy);
}
