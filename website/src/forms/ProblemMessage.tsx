// Shows what went wrong, if anything did, in a way that a screen reader announces.
import type { ReactNode } from "react";

export function ProblemMessage({ children }: { children: string | undefined }): ReactNode {
  if (!children) return null;
  return (
    <p role="alert" className="problem">
      {children}
    </p>
  );
}
