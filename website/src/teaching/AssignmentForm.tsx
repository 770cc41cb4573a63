// The form that assigns a lesson or a challenge to a class, or changes an assignment's due date and points.
import type { Assignment, AssignmentTerms, AssignmentKey } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { challengesOf, type Outline } from "../course/outline";
import { localDateTime } from "../forms/dates";
import { Field, SelectField } from "../forms/fields";
import { Form, type FormValues } from "../forms/Form";

const DEFAULT_POINTS = 10;
/** A due date is chosen to the minute, and all of that minute is in time. */
const REST_OF_MINUTE_MS = 59_999;

/** Identifies a lesson or a challenge, as the end of its assignment's path in the API. */
export const workId = ({ kind, name }: AssignmentKey): string => `${kind}/${encodeURIComponent(name)}`;

/** The lessons of one part that are not assigned yet, each followed by its challenges. */
function unassignedWork(
  part: Outline["parts"][number],
  outline: Outline,
  assignments: Assignment[],
): { id: string; label: string }[] {
  const choices = [];
  for (const lesson of part.lessons) {
    choices.push({ id: workId({ kind: "lesson", name: lesson.name }), label: lesson.title });
    for (const { name, title } of challengesOf(outline, [lesson])) {
      choices.push({ id: workId({ kind: "challenge", name }), label: `Challenge: ${title}` });
    }
  }
  const assignedIds = assignments.map(workId);
  return choices.filter(({ id }) => !assignedIds.includes(id));
}

interface Props {
  outline: Outline;
  assignments: Assignment[];
  /** The assignment to change. Without one, the form makes a new assignment. */
  editing: Assignment | undefined;
  onSave: (workId: string, terms: AssignmentTerms) => Promise<void>;
  onCancel: () => void;
}

export function AssignmentForm({ outline, assignments, editing, onSave, onCancel }: Props): ReactNode {
  const save = ({ work = "", due, points }: FormValues): Promise<void> => {
    const terms = { due: due ? new Date(due).getTime() + REST_OF_MINUTE_MS : null, points: Number(points) };
    return onSave(editing ? workId(editing) : work, terms);
  };
  return (
    <Form inline submitLabel={editing ? "Save" : "Assign"} onSubmit={save} onCancel={editing ? onCancel : undefined}>
      {editing ? (
        <Field label="Work" value={editing.title} readOnly autoFocus />
      ) : (
        <SelectField label="Work" name="work" required>
          {outline.parts.map((part) => (
            <optgroup key={part.title} label={part.title}>
              {unassignedWork(part, outline, assignments).map(({ id, label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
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
        defaultValue={editing?.due ? localDateTime(editing.due) : ""}
      />
      <Field
        label="Points"
        name="points"
        type="number"
        min={0.01}
        max={1000}
        step="any"
        defaultValue={editing?.points ?? DEFAULT_POINTS}
      />
    </Form>
  );
}
