// A form with a submit button, which says whether the submission worked.
import clsx from "clsx";
import type { ReactNode, SubmitEvent } from "react";
import styles from "./Form.module.css";
import { ProblemMessage } from "./ProblemMessage";
import { useAsyncAction } from "./useAsyncAction";

/** The value of each field, by its `name`. */
export type FormValues = Record<string, string>;

interface Props {
  submitLabel: string;
  /** What to say when the submission has worked. A form with this message is then cleared, unless `keepValues` is set. */
  successMessage?: string;
  keepValues?: boolean;
  /** Whether the fields are side by side. */
  inline?: boolean;
  /** Whether submitting destroys something. */
  danger?: boolean;
  onSubmit: (values: FormValues) => Promise<unknown>;
  children: ReactNode;
}

/** What was typed stays in the fields when the server refuses it. */
export function Form({
  submitLabel,
  successMessage,
  keepValues,
  inline,
  danger,
  onSubmit,
  children,
}: Props): ReactNode {
  const { busy, succeeded, problem, run } = useAsyncAction();
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    if (busy) return;
    const form = event.currentTarget;
    const values = Object.fromEntries(new FormData(form)) as FormValues;
    run(async () => {
      await onSubmit(values);
      if (successMessage && !keepValues) form.reset();
    });
  };
  return (
    <form method="post" className={clsx(styles.form, inline && styles.inline)} onSubmit={submit}>
      {children}
      <button className={clsx("control", danger ? "danger" : "primary")} aria-disabled={busy}>
        {submitLabel}
      </button>
      <ProblemMessage>{problem}</ProblemMessage>
      {successMessage && succeeded && <p role="status">{successMessage}</p>}
    </form>
  );
}
