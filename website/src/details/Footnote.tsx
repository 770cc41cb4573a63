// A paragraph of small print in a tab of the details.
import type { ReactNode } from "react";
import styles from "./Details.module.css";

export function Footnote({ children }: { children: ReactNode }): ReactNode {
  return <p className={styles.footnote}>{children}</p>;
}
