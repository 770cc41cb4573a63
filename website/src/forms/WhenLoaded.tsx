// Renders a fetched value once it has arrived. Until then it shows "Loading…", or the problem with a way to try again.
import type { ReactNode } from "react";
import type { Fetched } from "../api/useApi";
import { ProblemMessage } from "./ProblemMessage";

interface Props<T> {
  from: Fetched<T>;
  children: (value: T) => ReactNode;
}

export function WhenLoaded<T>({ from, children }: Props<T>): ReactNode {
  if (from.value !== undefined) return children(from.value);
  if (!from.problem) return <p className="aside">Loading…</p>;
  return (
    <>
      <ProblemMessage>{from.problem}</ProblemMessage>
      <button type="button" className="control" onClick={from.reload}>
        Try again
      </button>
    </>
  );
}
