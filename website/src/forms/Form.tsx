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
  /** With this, the form also has a Cancel button. */
  onCancel?: () => void;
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
  onCancel,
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
  const submitButton = (
    <button className={clsx("control", danger ? "danger" : "primary")} aria-disabled={busy}>
      {submitLabel}
    </button>
  );
  return (
    <form method="post" className={clsx(styles.form, inline && styles.inline)} onSubmit={submit}>
      {children}
      {onCancel ? (
        <div className={styles.buttons}>
          <button type="button" className="control" onClick={onCancel}>
            Cancel
          </button>
          {submitButton}
        </div>
      ) : (
        submitButton
      )}
      <ProblemMessage>{problem}</ProblemMessage>
      {successMessage && succeeded && <p role="status">{successMessage}</p>}
    </form>
  );
}
