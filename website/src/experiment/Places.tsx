import type { Diagnostic } from "@runner/protocol/results";
import type { ReactNode } from "react";
import type { Spot } from "../editor/CodePane";
import styles from "./Notices.module.css";

/** Messages about lines, each of which leads to its line in the editor. */
export function Places({ errors, onJump }: { errors: Diagnostic[]; onJump: (spot: Spot) => void }): ReactNode {
  return errors.map((error, index) => (
    <button key={index} type="button" className={styles.error} onClick={() => onJump({ ...error })}>
      <u>Line {error.line}</u>: {error.message}
    </button>
  ));
}
