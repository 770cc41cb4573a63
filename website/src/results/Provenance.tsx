import { describeMachine } from "@runner/protocol/wording/machines";
import type { ReactNode } from "react";
import styles from "./Results.module.css";
import type { Shown } from "../runs/displayedRun";

/** Where a result comes from, and whether it still belongs to the code on screen. */
export function Provenance({ shown: { recording, stale, asm, bench, measured } }: { shown: Shown }): ReactNode {
  const result = bench ?? asm;
  if (!result) return null;
  const { toolchain, flags, machine } = result;
  const several = measured.length > 1 && `${measured.length} builds, taking turns`;
  const compiler = several || `${toolchain?.id.replace(/-\d+$/, "")} ${toolchain?.version} ${flags}`.trim();
  const place = recording?.place ?? (machine.virtual ? "a virtual machine" : "a physical machine");
  return (
    <div className={styles.provenance}>
      <p>
        <span className={styles.badge} data-live={!recording}>
          {recording ? "Recorded" : "Your run"}
        </span>
        {recording && `${recording.date} · `}
        {compiler} · {place} ({describeMachine(machine)})
      </p>
      {(stale || recording?.outdated === "sources") && (
        <p className={styles.staleNote}>
          <strong>Stale.</strong>{" "}
          {stale
            ? "The code, compiler or flags have changed since."
            : "The lesson's code has changed since it was recorded."}
        </p>
      )}
      {!stale && recording?.outdated === "method" && (
        <p className={styles.staleNote}>
          <strong>Out of date.</strong> This was recorded by an older method of measuring, so a new run may give other
          figures and verdicts.
        </p>
      )}
    </div>
  );
}
