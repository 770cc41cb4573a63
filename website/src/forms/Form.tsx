import { messageOf } from "@runner/protocol/failure";
import { SHORTEST_PASSWORD } from "@runner/protocol/limits";
import clsx from "clsx";
import { type ComponentProps, type ReactNode, useState } from "react";
import styles from "./Form.module.css";

interface Attempting {
  busy: boolean;
  /** Empty if the last try worked, and undefined before the first. */
  problem: string | undefined;
  run(work: () => Promise<unknown>): void;
}

export function useAttempt(): Attempting {
  const [{ busy, problem }, set] = useState<{ busy: boolean; problem?: string }>({ busy: false });
  const run = (work: () => Promise<unknown>): void => {
    set({ busy: true });
    work().then(
      () => set({ busy: false, problem: "" }),
      (error: unknown) => set({ busy: false, problem: messageOf(error) }),
    );
  };
  return { busy, problem, run };
}

export function Problem({ children }: { children: string | undefined }): ReactNode {
  return children ? (
    <p role="alert" className="problem">
      {children}
    </p>
  ) : null;
}

interface Props {
  action: string;
  /** What to say when it has worked. */
  done?: string;
  /** Whether the fields keep what was typed once it has worked. */
  keep?: boolean;
  inline?: boolean;
  danger?: boolean;
  onSubmit: (fields: Record<string, string>) => Promise<unknown>;
  children: ReactNode;
}

/** What was typed stays in the fields when the server refuses it. */
export function Form({ action, done, keep, inline, danger, onSubmit, children }: Props): ReactNode {
  const { busy, problem, run } = useAttempt();
  return (
    <form
      method="post"
      className={clsx(styles.form, inline && styles.inline)}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const fields = Object.fromEntries(new FormData(form)) as Record<string, string>;
        if (!busy) run(() => onSubmit(fields).then(() => done && !keep && form.reset()));
      }}
    >
      {children}
      <button className={clsx("control", danger ? "danger" : "primary")} aria-disabled={busy}>
        {action}
      </button>
      <Problem>{problem}</Problem>
      {done && problem === "" && <p role="status">{done}</p>}
    </form>
  );
}

export function Field({ label, ...input }: { label: string } & ComponentProps<"input">): ReactNode {
  return (
    <label className={styles.field}>
      {label}
      <input className="control" required {...input} />
    </label>
  );
}

export function Choice({ label, ...select }: { label: string } & ComponentProps<"select">): ReactNode {
  return (
    <label className={styles.field}>
      {label}
      <select className="control" {...select} />
    </label>
  );
}

export function NewPasswordField({ label = "Password" }: { label?: string }): ReactNode {
  const rule = `${label}, of ${SHORTEST_PASSWORD} or more characters`;
  return (
    <Field label={rule} name="password" type="password" autoComplete="new-password" minLength={SHORTEST_PASSWORD} />
  );
}

interface ActionProps {
  onClick: () => Promise<unknown>;
  /** A question to ask first. */
  confirm?: string;
  className?: string;
  label?: string;
  children: ReactNode;
}

/** A button that asks something of the server, and says so if that fails. */
export function Action({ onClick, confirm, className = "control", label, children }: ActionProps): ReactNode {
  const { busy, problem, run } = useAttempt();
  const click = (): void => void (!busy && (!confirm || window.confirm(confirm)) && run(onClick));
  return (
    <>
      <button type="button" className={className} aria-label={label} aria-disabled={busy} onClick={click}>
        {children}
      </button>
      <Problem>{problem}</Problem>
    </>
  );
}
