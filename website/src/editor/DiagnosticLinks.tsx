// A list of errors, each of which is a button that leads to its line in the editor.
import type { Diagnostic } from "@runner/protocol/results";
import type { ReactNode } from "react";
import type { SourcePosition } from "./CodePane";
import styles from "./Editor.module.css";

interface Props {
  errors: Diagnostic[];
  onJump: (position: SourcePosition) => void;
}

export function DiagnosticLinks({ errors, onJump }: Props): ReactNode {
  // Each click passes a new object, so that a second click on the same error jumps again.
  return errors.map(({ file, line, column, message }, index) => (
    <button key={index} type="button" className={styles.diagnosticLink} onClick={() => onJump({ file, line, column })}>
      <u>Line {line}</u>: {message}
    </button>
  ));
}
