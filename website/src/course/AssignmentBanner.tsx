// Tells the reader that a lesson or a challenge is assigned to them, and when it is due.
import type { AssignmentKey } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { formatDate } from "../forms/dates";
import { useAssignments } from "./assignments";

/** One banner for each of the reader's classes that has assigned this work. */
export function AssignmentBanner({ kind, name }: AssignmentKey): ReactNode {
  const assignments = useAssignments().filter((assignment) => assignment.kind === kind && assignment.name === name);
  return assignments.map(({ className, due, points }, index) => (
    <p key={index} className="banner">
      Assigned in {className}, for {points} points{due !== null && `, due ${formatDate(due)}`}.
      {kind === "lesson" && " Your first answer to each question counts. Predictions do not."}
    </p>
  ));
}
