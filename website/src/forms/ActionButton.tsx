// A button that makes a request of the server, and says so if the request fails.
import type { ReactNode } from "react";
import { ProblemMessage } from "./ProblemMessage";
import { useAsyncAction } from "./useAsyncAction";

interface Props {
  onClick: () => Promise<unknown>;
  /** A question to ask first. */
  confirm?: string;
  className?: string;
  /** Its accessible name, where its text alone does not say what it acts on. */
  label?: string;
  children: ReactNode;
}

export function ActionButton({ onClick, confirm, className = "control", label, children }: Props): ReactNode {
  const { busy, problem, run } = useAsyncAction();
  const click = (): void => {
    if (busy) return;
    if (confirm && !window.confirm(confirm)) return;
    run(onClick);
  };
  return (
    <>
      <button type="button" className={className} aria-label={label} aria-disabled={busy} onClick={click}>
        {children}
      </button>
      <ProblemMessage>{problem}</ProblemMessage>
    </>
  );
}
