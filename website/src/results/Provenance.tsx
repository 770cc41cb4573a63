// Says where a result comes from, and warns if it does not belong to the code on screen.
import type { AsmResult, BenchResult } from "@runner/protocol/results";
import { describeMachine } from "@runner/protocol/wording/machines";
import type { ReactNode } from "react";
import type { DisplayedRun } from "../runs/displayedRun";
import styles from "./Results.module.css";

/** The `-16` of `gcc-16`. */
const VERSION_SUFFIX = /-\d+$/;

function describeBuilds({ toolchain, flags }: AsmResult | BenchResult, buildCount: number): string {
  if (buildCount > 1) return `${buildCount} builds, taking turns`;
  const compiler = toolchain?.id.replace(VERSION_SUFFIX, "");
  return `${compiler} ${toolchain?.version} ${flags}`.trim();
}

function warningAbout({ stale, recording }: DisplayedRun): { title: string; text: string } | undefined {
  if (stale) return { title: "Stale.", text: "The code, compiler or flags have changed since." };
  if (recording?.outdated === "sources") {
    return { title: "Stale.", text: "The lesson's code has changed since it was recorded." };
  }
  if (recording?.outdated === "method") {
    const text = "This was recorded by an older method of measuring, so a new run may give other figures and verdicts.";
    return { title: "Out of date.", text };
  }
  return undefined;
}

export function Provenance({ run }: { run: DisplayedRun }): ReactNode {
  const { recording, asm, bench, measured } = run;
  const result = bench ?? asm;
  if (!result) return null;
  const { machine } = result;
  const place = recording?.place ?? (machine.virtual ? "a virtual machine" : "a physical machine");
  const warning = warningAbout(run);
  return (
    <div className={styles.provenance}>
      <p>
        <span className={styles.badge} data-live={!recording}>
          {recording ? "Recorded" : "Your run"}
        </span>
        {recording && `${recording.date} · `}
        {describeBuilds(result, measured.length)} · {place} ({describeMachine(machine)})
      </p>
      {warning && (
        <p className={styles.staleNote}>
          <strong>{warning.title}</strong> {warning.text}
        </p>
      )}
    </div>
  );
}
