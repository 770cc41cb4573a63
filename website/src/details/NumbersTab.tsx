// The Numbers tab: every figure behind the charts as a table, and how the figures were measured.
import { formatNoiseFloors, formatTails } from "@runner/charts/tailTables";
import {
  byArguments,
  comparisonsToShow,
  formatCounters,
  formatLatencies,
  formatPlots,
  type TextTable,
} from "@runner/charts/textTables";
import type { Benchmark, BenchResult, Comparison } from "@runner/protocol/results";
import { formatComparison } from "@runner/protocol/wording/comparisons";
import { formatTime, formatTimeRange } from "@runner/protocol/wording/numbers";
import type { ReactNode } from "react";
import { NumbersTable } from "../chart/NumbersTable";
import { Footnote } from "./Footnote";

const TIMES_HEADINGS = ["Benchmark", "Time", "95% interval", "Against the baseline", "Rounds", "Checksum"];

function timeCell({ ns, error }: Benchmark): string {
  if (ns !== null) return formatTime(ns);
  return error === null ? "not timed" : "failed";
}

function intervalCell({ low, high, error }: Benchmark): string {
  if (low === null || high === null) return error ?? "";
  return formatTimeRange(low, high);
}

function comparisonCell({ name }: Benchmark, comparisons: Comparison[]): string {
  const comparison = comparisons.find(({ variant }) => variant === name);
  if (comparison) return formatComparison(comparison);
  return comparisons.some(({ baseline }) => baseline === name) ? "baseline" : "";
}

function roundsCell({ rounds, loopNs }: Benchmark): string {
  return loopNs ? `${rounds}, of up to ${formatTime(loopNs)}` : String(rounds);
}

function timesTable(result: BenchResult): TextTable {
  const comparisons = comparisonsToShow(result);
  const rows = byArguments(result.benchmarks).map((benchmark) => [
    benchmark.name,
    timeCell(benchmark),
    intervalCell(benchmark),
    comparisonCell(benchmark, comparisons),
    roundsCell(benchmark),
    benchmark.checksum ?? "none",
  ]);
  return [TIMES_HEADINGS, ...rows];
}

function percent(fraction: number): string {
  return `${Math.round(fraction * 100)}%`;
}

export function NumbersTab({ result }: { result: BenchResult }): ReactNode {
  const { method, notes } = result;
  const tables = [
    formatLatencies(result),
    formatTails(result),
    formatNoiseFloors(result),
    ...formatPlots(result),
    timesTable(result),
    formatCounters(result),
  ];
  return (
    <>
      {tables.map((cells, index) => (
        <NumbersTable key={index} cells={cells} />
      ))}
      {method && (
        <Footnote>
          Measured in {method.processes} fresh {method.processes === 1 ? "process" : "processes"}. A time is the total
          time over the number of operations, so a rare cost counts in full. “Faster” and “slower” need the whole
          interval beyond {percent(method.margin)}; “same” needs it within {percent(method.band)}. {notes.join(" ")}
        </Footnote>
      )}
    </>
  );
}
