// Fetches the work that is assigned to the reader, and puts a score into words.
import type { OwnAssignment, Score } from "@runner/protocol/teaching";
import { useSession } from "../api/session";
import { useApi } from "../api/useApi";

export function useAssignments(): OwnAssignment[] {
  const isStudent = useSession()?.classes.some(({ role }) => role === "student");
  return useApi<OwnAssignment[]>(isStudent && "me/assignments").value ?? [];
}

export function describeScore({ points, state, late, afterSolution }: Score, outOf: number): string {
  if (state === "none") return "Not started";
  const earned = `${points} of ${outOf}`;
  if (afterSolution) return `${earned}, after opening the solution`;
  const score = { undecided: "Undecided", started: `${earned} so far`, done: earned }[state];
  return late ? `${score}, late` : score;
}
