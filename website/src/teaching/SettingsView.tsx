// Changes a class's name and its rules for points, or deletes the class.
import type { ReactNode } from "react";
import { api } from "../api/client";
import { refreshSession } from "../api/session";
import { ActionButton } from "../forms/ActionButton";
import { Field, SelectField } from "../forms/fields";
import { Form, type FormValues } from "../forms/Form";
import type { ClassViewProps } from "./classView";

export function SettingsView({ details, classPath, changeClass }: ClassViewProps): ReactNode {
  const { name, countLate, countAfterSolution } = details;
  const save = async (values: FormValues): Promise<void> => {
    await changeClass("PATCH", "", {
      name: values.name,
      countLate: values.late === "counts",
      countAfterSolution: values.afterSolution === "counts",
    });
    // The session lists the instructor's classes by name.
    await refreshSession();
  };
  const deleteClass = async (): Promise<void> => {
    await api("DELETE", classPath);
    await refreshSession();
  };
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
      <ActionButton className="control danger" confirm={`Delete ${name}? This cannot be undone.`} onClick={deleteClass}>
        Delete the class
      </ActionButton>
    </>
  );
}
