import type { OwnAssignment, Score, Work } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { useApi } from "../account/api";
import { useSession } from "../account/session";
import { formatDate } from "../forms/dates";

export function useAssignments(): OwnAssignment[] {
  const studying = useSession()?.classes.some(({ role }) => role === "student");
  return useApi<OwnAssignment[]>(studying && "me/assignments").value ?? [];
}

export function describeScore({ points, state, late, afterSolution }: Score, outOf: number): string {
  if (state === "none") return "Not started";
  const score = state === "undecided" ? "Undecided" : `${points} of ${outOf}${state === "started" ? " so far" : ""}`;
  if (afterSolution) return `${points} of ${outOf}, after opening the solution`;
  return late ? `${score}, late` : score;
}

/** Says so where a lesson or a challenge is assigned to the reader. */
export function Due({ kind, name }: Work): ReactNode {
  return useAssignments()
    .filter((assignment) => assignment.kind === kind && assignment.name === name)
    .map(({ className, due, points }, at) => (
      <p key={at} className="banner">
        Assigned in {className}, for {points} points{due !== null && `, due ${formatDate(due)}`}.
        {kind === "lesson" && " Your first answer to each question counts. Predictions do not."}
      </p>
    ));
}
