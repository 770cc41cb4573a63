// The Output tab: what the compiler and the program printed.
import type { ReactNode } from "react";
import styles from "./Details.module.css";
import { Footnote } from "./Footnote";

export function OutputTab({ output }: { output: string | undefined }): ReactNode {
  if (!output) return <Footnote>Nothing was printed.</Footnote>;
  return <pre className={styles.output}>{output}</pre>;
}
