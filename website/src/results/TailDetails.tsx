// What goes under a chart of percentiles: their verdicts, and notes on what the clock and the machine added.
import { formatTails } from "@runner/charts/tailTables";
import type { BenchResult } from "@runner/protocol/results";
import { clockSentence, NOISE_FLOOR_TEXT } from "@runner/protocol/wording/tails";
import { withheldSentence } from "@runner/statistics/verdictSentences";
import type { ReactNode } from "react";
import { NumbersTable } from "../chart/NumbersTable";
import styles from "./Results.module.css";

/** Joins "1.2 to 1.4" with no-break spaces, so that a narrow cell wraps between the verdict and its interval. */
function keepIntervalTogether(cell: string): string {
  return cell.replace(/(?<=\d) to (?=\d)/, "\u00A0to\u00A0");
}

export function TailDetails({ result }: { result: BenchResult }): ReactNode {
  const { clockNs, latencies, tails = [] } = result;
  const notes: string[] = [];
  const withheld = withheldSentence(tails);
  if (withheld) notes.push(withheld);
  if (clockNs !== undefined) notes.push(clockSentence(clockNs));
  if (latencies.some(({ floor }) => floor)) notes.push(NOISE_FLOOR_TEXT);
  return (
    <>
      {tails.length > 0 && (
        <div className={styles.tailVerdicts} role="group" aria-label="Verdicts on the tail" tabIndex={0}>
          <NumbersTable cells={formatTails(result).map((row) => row.map(keepIntervalTogether))} />
        </div>
      )}
      {notes.length > 0 && <p className={styles.tailNote}>{notes.join(" ")}</p>}
    </>
  );
}
