import type { Finding } from "@runner/assembly/evidence";
import type { ReactNode } from "react";
import styles from "./Details.module.css";

export function Claims({ findings }: { findings: Finding[] }): ReactNode {
  return (
    <>
      <ul className={styles.claims}>
        {findings.map(({ says, refutation }) => (
          <li key={says} data-holds={refutation === undefined}>
            <strong>{refutation === undefined ? "✓ Holds" : "✗ Fails"}</strong>
            <span>
              <span dangerouslySetInnerHTML={{ __html: says }} />
              {refutation && <small>In this run, {refutation}.</small>}
            </span>
          </li>
        ))}
      </ul>
      <p className={styles.footnote}>What the lesson says of this experiment, checked against the run on screen.</p>
    </>
  );
}
