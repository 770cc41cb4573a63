import type { Diagnostic } from "@runner/protocol/results";
import type { ReactNode } from "react";
import type { SourcePosition } from "./CodePane";
import styles from "../ui/Notice.module.css";

/** Messages about lines, each of which leads to its line in the editor. */
export function DiagnosticLinks({
  errors,
  onJump,
}: {
  errors: Diagnostic[];
  onJump: (jumpTarget: SourcePosition) => void;
}): ReactNode {
  return errors.map((error, index) => (
    <button key={index} type="button" className={styles.error} onClick={() => onJump({ ...error })}>
      <u>Line {error.line}</u>: {error.message}
    </button>
  ));
}
