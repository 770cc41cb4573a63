// Lists an instructor's classes, and makes a new one.
import Link from "@docusaurus/Link";
import { useHistory } from "@docusaurus/router";
import type { Membership } from "@runner/protocol/accounts";
import type { ClassDetails } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { api } from "../api/client";
import { refreshSession } from "../api/session";
import { Field } from "../forms/fields";
import { Form, type FormValues } from "../forms/Form";
import styles from "./Teaching.module.css";

export function ClassList({ classes }: { classes: Membership[] }): ReactNode {
  const history = useHistory();
  const createClass = async (values: FormValues): Promise<void> => {
    const { id } = await api<ClassDetails>("POST", "classes", values);
    await refreshSession();
    history.push(`/teach/?class=${id}&view=People`);
  };
  return (
    <>
      {classes.length === 0 && (
        <p>Make a class. Then let students in with its code or a roster, and assign them work.</p>
      )}
      <ul className={styles.classes}>
        {classes.map(({ id, name }) => (
          <li key={id}>
            <Link to={`/teach/?class=${id}`}>{name}</Link>
          </li>
        ))}
      </ul>
      <Form inline submitLabel="Make the class" onSubmit={createClass}>
        <Field label="Name of a new class" name="name" maxLength={120} />
      </Form>
    </>
  );
}
