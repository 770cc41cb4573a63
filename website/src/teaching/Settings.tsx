import type { ReactNode } from "react";
import { api } from "../api/client";
import { refreshSession } from "../api/session";
import { ActionButton } from "../forms/ActionButton";
import { Field, SelectField } from "../forms/fields";
import { Form } from "../forms/Form";
import type { Teaching } from "./teaching";

export function Settings({ details: { name, countLate, countAfterSolution }, path, change }: Teaching): ReactNode {
  const save = (fields: Record<string, string>): Promise<void> =>
    change("PATCH", "", {
      name: fields.name,
      countLate: fields.late === "counts",
      countAfterSolution: fields.afterSolution === "counts",
    }).then(refreshSession);
  return (
    <>
      <Form keepValues submitLabel="Save" successMessage="Saved." onSubmit={save}>
        <Field label="Name" name="name" defaultValue={name} maxLength={120} />
        <SelectField label="Late work" name="late" defaultValue={countLate ? "counts" : "nothing"}>
          <option value="counts">Earns its points, and is marked late</option>
          <option value="nothing">Earns nothing</option>
        </SelectField>
        <SelectField
          label="Work submitted after opening the model solution"
          name="afterSolution"
          defaultValue={countAfterSolution ? "counts" : "nothing"}
        >
          <option value="nothing">Earns nothing</option>
          <option value="counts">Earns its points</option>
        </SelectField>
      </Form>
      <h2>Delete the class</h2>
      <p className="aside">
        Its roster and assignments go, and so its gradebook. Students keep their accounts and their work.
      </p>
      <ActionButton
        className="control danger"
        confirm={`Delete ${name}? This cannot be undone.`}
        onClick={() => api("DELETE", path).then(refreshSession)}
      >
        Delete the class
      </ActionButton>
    </>
  );
}
