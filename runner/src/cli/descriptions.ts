import { isLabel } from "../assembly/instruction";
import {
  isUntimed,
  readableCosts,
  readableCounters,
  readableLatencies,
  readablePlots,
  readableProfile,
  tellingComparisons,
} from "../charts/readable";
import type { AsmResult, Benchmark, BenchResult } from "../protocol/results";
import {
  COST_SOURCE_TEXT,
  crossoverSentence,
  describeOrigin,
  formatTime,
  formatTimeRange,
  verdictSentence,
  WARNING_TEXT,
} from "../protocol/wording";
import { quantile } from "../statistics/intervals";
import { table } from "./terminal";

function timeRow({ name, ns, low, high, rounds, samples, error }: Benchmark): string[] {
  if (ns === null || low === null || high === null) return [name, "failed", error ?? ""];
  const all = samples.flatMap((each) => each.ns);
  const middleHalf = formatTimeRange(quantile(all, 0.25), quantile(all, 0.75));
  return [name, formatTime(ns), formatTimeRange(low, high), String(rounds), middleHalf];
}

function describeBench(result: BenchResult, paths: Map<string, string>): string[] {
  const { crossovers, latencies, plots, profile, notes } = result;
  const benchmarks = result.benchmarks.filter((row) => !isUntimed(row));
  const comparisons = tellingComparisons(result);
  const lines = profile?.lines.map((line) => ({ ...line, file: paths.get(line.file) ?? line.file })) ?? [];
  const profiled = profile ? readableProfile({ ...profile, lines }).map(table) : [];
  if (benchmarks.length + latencies.length + plots.length === 0) return [...profiled, ...notes];
  const headings = ["Benchmark", "Time", "95% interval", "Rounds", "Middle half"];
  const sources = new Set(benchmarks.flatMap(({ costs }) => (costs ? [COST_SOURCE_TEXT[costs.source]] : [])));
  const warnings = [...new Set(benchmarks.flatMap((row) => row.warnings))].map((code) => {
    const names = benchmarks.filter((row) => row.warnings.includes(code)).map(({ name }) => name);
    return `${names.join(", ")}: ${WARNING_TEXT[code]}`;
  });
  return [
    describeOrigin(result),
    ...[readableLatencies(result), ...readablePlots(result)].map(table),
    benchmarks.length > 0 ? table([headings, ...benchmarks.map(timeRow)]) : "",
    [...comparisons.map((each) => verdictSentence(each)), ...crossovers.map((each) => crossoverSentence(each))].join(
      "\n",
    ),
    [table(readableCosts(result)), ...sources].join("\n"),
    table(readableCounters(result)),
    ...profiled,
    warnings.join("\n"),
    notes.join("\n"),
  ];
}

function describeAsm({ status, functions, libraryFunctions = [], remarks = [] }: AsmResult): string[] {
  if (status === "ok" && functions.length === 0) {
    return ["It compiles to no function. A template, or a static or inline function, is only compiled if it is used."];
  }
  const listings = [...functions, ...libraryFunctions].map(({ name, lines, data = [] }) => {
    const body = [...lines, ...data].map(({ text, sourceLine, comment }) => {
      const shown = isLabel(text) ? text : `${String(sourceLine ?? "").padStart(5)}   ${text}`;
      return comment ? `${shown}  ; ${comment}` : shown;
    });
    return [`${name}:`, ...body].join("\n");
  });
  return [...listings, remarks.map(({ line, message }) => `Line ${line}: ${message}`).join("\n")];
}

/** A result for the terminal. `paths` gives the learner's own path for each of the job's files. */
export function describe(result: AsmResult | BenchResult, paths: Map<string, string>): string {
  const { diagnostics, output, message, status } = result;
  const marks = diagnostics.map(
    (each) => `${paths.get(each.file) ?? each.file}:${each.line}:${each.column}: ${each.severity}: ${each.message}`,
  );
  const printed = status === "compile-error" && marks.length > 0 ? "" : output.trimEnd();
  const body = "functions" in result ? describeAsm(result) : describeBench(result, paths);
  return [marks.join("\n"), printed, ...body, message].filter(Boolean).join("\n\n");
}
