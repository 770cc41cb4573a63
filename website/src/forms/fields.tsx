// The labelled inputs that forms are made of.
import { SHORTEST_PASSWORD } from "@runner/protocol/limits";
import type { ComponentProps, ReactNode } from "react";
import styles from "./Form.module.css";

/** It must be filled in, unless it has `required={false}`. */
export function Field({ label, ...input }: { label: string } & ComponentProps<"input">): ReactNode {
  return (
    <label className={styles.field}>
      {label}
      <input className="control" required {...input} />
    </label>
  );
}

export function SelectField({ label, ...select }: { label: string } & ComponentProps<"select">): ReactNode {
  return (
    <label className={styles.field}>
      {label}
      <select className="control" {...select} />
    </label>
  );
}

export function NewPasswordField({ label = "Password" }: { label?: string }): ReactNode {
  const labelWithRule = `${label}, of ${SHORTEST_PASSWORD} or more characters`;
  return (
    <Field
      label={labelWithRule}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={SHORTEST_PASSWORD}
    />
  );
}
