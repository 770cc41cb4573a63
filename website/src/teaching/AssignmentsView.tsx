// Assigns lessons and challenges to a class, and changes or withdraws them.
import type { Assignment, AssignmentTerms } from "@runner/protocol/teaching";
import { type ReactNode, useState } from "react";
import { ActionButton } from "../forms/ActionButton";
import { DataTable } from "../forms/DataTable";
import { formatDate } from "../forms/dates";
import { AssignmentForm, workId } from "./AssignmentForm";
import type { ClassViewProps } from "./classView";

export function AssignmentsView({ details: { assignments }, outline, changeClass }: ClassViewProps): ReactNode {
  const [editingId, setEditingId] = useState<string>();
  // It is looked up afresh, because saving an assignment that has been withdrawn meanwhile would assign it again.
  const editing = assignments.find((assignment) => workId(assignment) === editingId);
  const stopEditing = (): void => setEditingId(undefined);
  const save = async (id: string, terms: AssignmentTerms): Promise<void> => {
    await changeClass("PUT", `/assignments/${id}`, terms);
    stopEditing();
  };
  const withdraw = async (assignment: Assignment): Promise<void> => {
    await changeClass("DELETE", `/assignments/${workId(assignment)}`);
    if (assignment === editing) stopEditing();
  };
  return (
    <>
      <AssignmentForm
        key={editing && editingId}
        outline={outline}
        assignments={assignments}
        editing={editing}
        onSave={save}
        onCancel={stopEditing}
      />
      {assignments.length > 0 && (
        <DataTable label="Assignments" headings={["Work", "Due", "Points", ""]}>
          {assignments.map((assignment) => {
            const { kind, title, due, points } = assignment;
            const id = workId(assignment);
            return (
              <tr key={id}>
                <th scope="row">
                  {title} <small>{kind}</small>
                </th>
                <td>{due === null ? "Any time" : formatDate(due)}</td>
                <td>{points}</td>
                <td>
                  <button
                    type="button"
                    className="quiet"
                    aria-label={`Change ${title}`}
                    onClick={() => setEditingId(id)}
                  >
                    Change
                  </button>
                  <ActionButton
                    className="quiet"
                    label={`Withdraw ${title}`}
                    confirm={`Take ${title} out of the gradebook? Students keep their work.`}
                    onClick={() => withdraw(assignment)}
                  >
                    Withdraw
                  </ActionButton>
                </td>
              </tr>
            );
          })}
        </DataTable>
      )}
      <p className="aside">
        A lesson earns its points by the share of its questions that are right at the first try, and a challenge earns
        them all with a pass. A challenge’s model solution is shut until the student passes or the due date has gone.
      </p>
    </>
  );
}
