// The table of the work that is assigned to the reader, with its due dates and their points so far.
import Link from "@docusaurus/Link";
import type { OwnAssignment } from "@runner/protocol/teaching";
import { type ReactNode, useState } from "react";
import { describeScore, useAssignments } from "../course/assignments";
import { lessonsOf, type Outline } from "../course/outline";
import { DataTable } from "../forms/DataTable";
import { formatDate } from "../forms/dates";

function isOverdue({ due, score }: OwnAssignment, now: number): boolean {
  const unfinished = score.state === "none" || score.state === "started";
  return unfinished && due !== null && due < now;
}

function pathTo({ kind, name }: OwnAssignment, outline: Outline): string | undefined {
  const pages = kind === "lesson" ? lessonsOf(outline) : outline.challenges;
  return pages.find((page) => page.name === name)?.path;
}

export function OwnAssignments({ outline }: { outline: Outline }): ReactNode {
  const assignments = useAssignments();
  const [now] = useState(() => Date.now());
  if (assignments.length === 0) return null;
  const inSeveralClasses = new Set(assignments.map(({ className }) => className)).size > 1;
  return (
    <>
      <h2>Assigned to you</h2>
      <DataTable label="Assignments" headings={["Work", "Due", "Points"]}>
        {assignments.map((assignment, index) => {
          const { kind, title, className, due, points, score } = assignment;
          return (
            <tr key={index}>
              <th scope="row">
                <Link to={pathTo(assignment, outline)}>{title}</Link>
                <small>{inSeveralClasses ? `${kind}, ${className}` : kind}</small>
              </th>
              <td>
                {due === null ? "Any time" : formatDate(due)}{" "}
                {isOverdue(assignment, now) && (
                  <span className="mark" data-tone="bad">
                    Overdue
                  </span>
                )}
              </td>
              <td>{describeScore(score, points)}</td>
            </tr>
          );
        })}
      </DataTable>
    </>
  );
}
