import type { ReactNode } from "react";
import type { Fetched } from "../account/api";
import { Problem } from "./Form";

export function Loaded<T>({ from, children }: { from: Fetched<T>; children: (value: T) => ReactNode }): ReactNode {
  if (from.value !== undefined) return children(from.value);
  if (!from.problem) return <p className="aside">Loading…</p>;
  return (
    <>
      <Problem>{from.problem}</Problem>
      <button type="button" className="control" onClick={from.reload}>
        Try again
      </button>
    </>
  );
}
