import { formatCosts } from "@runner/charts/textTables";
import type { BenchResult } from "@runner/protocol/results";
import { COST_SOURCE_TEXT } from "@runner/protocol/wording/benchmarks";
import type { ReactNode } from "react";
import styles from "./Details.module.css";
import { NumbersTable } from "../chart/NumbersTable";

/** What an operation did, which is usually the reason for its time. */
export function Why({ result, onSimulate }: { result: BenchResult; onSimulate: (() => void) | undefined }): ReactNode {
  const sources = [...new Set(result.benchmarks.flatMap(({ costs }) => costs?.source ?? []))];
  return (
    <>
      {sources.map((source) => (
        <p key={source} className={styles.footnote}>
          {COST_SOURCE_TEXT[source]}
        </p>
      ))}
      <NumbersTable cells={formatCosts(result)} />
      {sources.length === 0 && (
        <p className={styles.footnote}>
          The machine that measured this has no hardware counters. Callgrind can count each operation&apos;s
          instructions, and simulate its branch and cache misses, in a few seconds more.
        </p>
      )}
      {sources.length === 0 && onSimulate && (
        <p className={styles.footnote}>
          <button type="button" className="control" onClick={onSimulate}>
            Run and simulate
          </button>
        </p>
      )}
    </>
  );
}
