import {
  byArguments,
  formatCounters,
  formatLatencies,
  formatPlots,
  comparisonsToShow,
} from "@runner/charts/textTables";
import { formatNoiseFloors, formatTails } from "@runner/charts/tailTables";
import type { BenchResult } from "@runner/protocol/results";
import { formatComparison } from "@runner/protocol/wording/comparisons";
import { formatTime, formatTimeRange } from "@runner/protocol/wording/numbers";
import type { ReactNode } from "react";
import styles from "./Details.module.css";
import { NumbersTable } from "../chart/NumbersTable";

const HEADINGS = ["Benchmark", "Time", "95% interval", "Against the baseline", "Rounds", "Checksum"];

export function Numbers({ result }: { result: BenchResult }): ReactNode {
  const { benchmarks, method, notes } = result;
  const comparisons = comparisonsToShow(result);
  const rows = byArguments(benchmarks).map(({ name, ns, low, high, rounds, loopNs, checksum, error }) => {
    const comparison = comparisons.find(({ variant }) => variant === name);
    const role = comparisons.some(({ baseline }) => baseline === name) ? "baseline" : "";
    return [
      name,
      ns === null ? (error === null ? "not timed" : "failed") : formatTime(ns),
      low === null || high === null ? (error ?? "") : formatTimeRange(low, high),
      comparison ? formatComparison(comparison) : role,
      loopNs ? `${rounds}, of up to ${formatTime(loopNs)}` : String(rounds),
      checksum ?? "none",
    ];
  });
  const tables = [
    formatLatencies(result),
    formatTails(result),
    formatNoiseFloors(result),
    ...formatPlots(result),
    [HEADINGS, ...rows],
    formatCounters(result),
  ];
  const percent = (fraction: number): string => `${Math.round(fraction * 100)}%`;
  return (
    <>
      {tables.map((cells, at) => (
        <NumbersTable key={at} cells={cells} />
      ))}
      {method && (
        <p className={styles.footnote}>
          Measured in {method.processes} fresh {method.processes === 1 ? "process" : "processes"}. A time is the total
          time over the number of operations, so a rare cost counts in full. “Faster” and “slower” need the whole
          interval beyond {percent(method.margin)}; “same” needs it within {percent(method.band)}. {notes.join(" ")}
        </p>
      )}
    </>
  );
}
