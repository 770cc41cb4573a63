import { type ClaimResult, claimStatusOf } from "@runner/assembly/evidence";
import type { ReactNode } from "react";
import styles from "./Details.module.css";

const LABELS = { holds: "✓ Holds", unclear: "? Unclear", fails: "✗ Fails" };

export function Claims({ findings }: { findings: ClaimResult[] }): ReactNode {
  return (
    <>
      <ul className={styles.claims}>
        {findings.map((finding) => (
          <li key={finding.says} data-standing={claimStatusOf(finding)}>
            <strong>{LABELS[claimStatusOf(finding)]}</strong>
            <span>
              <span dangerouslySetInnerHTML={{ __html: finding.says }} />
              {finding.refutation && <small>In this run, {finding.refutation}.</small>}
            </span>
          </li>
        ))}
      </ul>
      <p className={styles.footnote}>
        What the lesson says of this experiment, checked against the run on screen. “Unclear” means that the run was too
        noisy to tell.
      </p>
    </>
  );
}
