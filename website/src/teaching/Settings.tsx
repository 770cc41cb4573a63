import type { ReactNode } from "react";
import { api } from "../account/api";
import { refreshSession } from "../account/session";
import { Action, Choice, Field, Form } from "../forms/Form";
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
      <Form keep action="Save" done="Saved." onSubmit={save}>
        <Field label="Name" name="name" defaultValue={name} maxLength={120} />
        <Choice label="Late work" name="late" defaultValue={countLate ? "counts" : "nothing"}>
          <option value="counts">Earns its points, and is marked late</option>
          <option value="nothing">Earns nothing</option>
        </Choice>
        <Choice
          label="Work submitted after opening the model solution"
          name="afterSolution"
          defaultValue={countAfterSolution ? "counts" : "nothing"}
        >
          <option value="nothing">Earns nothing</option>
          <option value="counts">Earns its points</option>
        </Choice>
      </Form>
      <h2>Delete the class</h2>
      <p className="aside">
        Its roster and assignments go, and so its gradebook. Students keep their accounts and their work.
      </p>
      <Action
        className="control danger"
        confirm={`Delete ${name}? This cannot be undone.`}
        onClick={() => api("DELETE", path).then(refreshSession)}
      >
        Delete the class
      </Action>
    </>
  );
}
