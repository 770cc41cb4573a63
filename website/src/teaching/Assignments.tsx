// Assigns lessons and challenges to a class, and changes or withdraws them.
import type { Assignment } from "@runner/protocol/teaching";
import { type ReactNode, useState } from "react";
import { ActionButton } from "../forms/ActionButton";
import { DataTable } from "../forms/DataTable";
import { formatDate, localDateTime } from "../forms/dates";
import { Field, SelectField } from "../forms/fields";
import { Form } from "../forms/Form";
import type { Teaching } from "./teaching";

const idOf = ({ kind, name }: Pick<Assignment, "kind" | "name">): string => `${kind}/${encodeURIComponent(name)}`;

export function Assignments({ details: { assignments }, outline, change }: Teaching): ReactNode {
  const [chosen, edit] = useState<Assignment>();
  // Saving one that has been withdrawn meanwhile would assign it again.
  const editing = chosen && assignments.find((each) => idOf(each) === idOf(chosen));
  const save = async ({ work, due, points }: Record<string, string>): Promise<void> => {
    // The whole of the last minute is in time.
    const terms = { due: due ? new Date(due).getTime() + 59_999 : null, points: Number(points) };
    await change("PUT", `/assignments/${editing ? idOf(editing) : work}`, terms);
    edit(undefined);
  };
  const withdraw = async (assignment: Assignment): Promise<void> => {
    await change("DELETE", `/assignments/${idOf(assignment)}`);
    if (assignment === editing) edit(undefined);
  };
  const option = (kind: Assignment["kind"], { name, title }: { name: string; title: string }): ReactNode => {
    const id = idOf({ kind, name });
    return (
      !assignments.some((each) => idOf(each) === id) && (
        <option key={id} value={id}>
          {kind === "challenge" ? `Challenge: ${title}` : title}
        </option>
      )
    );
  };
  const due = editing?.due ? localDateTime(editing.due) : "";
  return (
    <>
      <Form key={editing && idOf(editing)} inline submitLabel={editing ? "Save" : "Assign"} onSubmit={save}>
        {editing ? (
          <Field label="Work" value={editing.title} readOnly autoFocus />
        ) : (
          <SelectField label="Work" name="work" required>
            {outline.parts.map(({ title, lessons }) => (
              <optgroup key={title} label={title}>
                {lessons.flatMap((lesson) => [
                  option("lesson", lesson),
                  ...outline.challenges
                    .filter((each) => each.lesson === lesson.name)
                    .map((each) => option("challenge", each)),
                ])}
              </optgroup>
            ))}
          </SelectField>
        )}
        <Field
          label="Due, in your time zone"
          name="due"
          type="datetime-local"
          max="9999-12-31T23:59"
          required={false}
          defaultValue={due}
        />
        <Field
          label="Points"
          name="points"
          type="number"
          min={0.01}
          max={1000}
          step="any"
          defaultValue={editing?.points ?? 10}
        />
        {editing && (
          <button type="button" className="control" onClick={() => edit(undefined)}>
            Cancel
          </button>
        )}
      </Form>
      {assignments.length > 0 && (
        <DataTable label="Assignments" headings={["Work", "Due", "Points", ""]}>
          {assignments.map((each) => (
            <tr key={idOf(each)}>
              <th scope="row">
                {each.title} <small>{each.kind}</small>
              </th>
              <td>{each.due === null ? "Any time" : formatDate(each.due)}</td>
              <td>{each.points}</td>
              <td>
                <button type="button" className="quiet" aria-label={`Change ${each.title}`} onClick={() => edit(each)}>
                  Change
                </button>
                <ActionButton
                  className="quiet"
                  label={`Withdraw ${each.title}`}
                  confirm={`Take ${each.title} out of the gradebook? Students keep their work.`}
                  onClick={() => withdraw(each)}
                >
                  Withdraw
                </ActionButton>
              </td>
            </tr>
          ))}
        </DataTable>
      )}
      <p className="aside">
        A lesson earns its points by the share of its questions that are right at the first try, and a challenge earns
        them all with a pass. A challenge’s model solution is shut until the student passes or the due date has gone.
      </p>
    </>
  );
}
