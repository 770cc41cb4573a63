import { isLabel } from "../assembly/lineKinds";
import {
  isUntimed,
  formatCosts,
  formatCounters,
  formatLatencies,
  formatPlots,
  formatProfile,
  comparisonsToShow,
  namesByWarning,
} from "../charts/textTables";
import { formatNoiseFloors, formatTails, tailsWithoutMeans } from "../charts/tailTables";
import type { AsmResult, Benchmark, BenchResult } from "../protocol/results";
import { clockSentence, NOISE_FLOOR_TEXT } from "../protocol/wording/tails";
import { COST_SOURCE_TEXT, WARNING_TEXT } from "../protocol/wording/benchmarks";
import { crossoverSentence } from "../protocol/wording/comparisons";
import { describeOrigin } from "../protocol/wording/machines";
import { formatTime, formatTimeRange } from "../protocol/wording/numbers";
import { meanAndTailSentence, tailSentence, withheldSentence } from "../statistics/verdictSentences";
import { table } from "./terminal";

function timeRow({ name, ns, low, high, rounds, loopNs }: Benchmark): string[] {
  if (ns === null || low === null || high === null) return [name, "failed"];
  return [name, formatTime(ns), formatTimeRange(low, high), String(rounds), loopNs ? formatTime(loopNs) : ""];
}

function describeLatencies(result: BenchResult): string[] {
  const { clockNs, tails = [] } = result;
  const floors = formatNoiseFloors(result);
  return [
    [table(formatLatencies(result)), ...(clockNs === undefined ? [] : [clockSentence(clockNs)])].join("\n"),
    floors.length > 0 ? `${table(floors)}\n${NOISE_FLOOR_TEXT}` : "",
    [table(formatTails(result)), withheldSentence(tails)].filter(Boolean).join("\n"),
  ];
}

function describeBench(result: BenchResult, paths: Map<string, string>): string[] {
  const { crossovers, latencies, tails, plots, profile, notes } = result;
  const benchmarks = result.benchmarks.filter((row) => !isUntimed(row));
  const comparisons = comparisonsToShow(result);
  const lines = profile?.lines.map((line) => ({ ...line, file: paths.get(line.file) ?? line.file })) ?? [];
  const profiled = profile ? formatProfile({ ...profile, lines }).map(table) : [];
  if (benchmarks.length + latencies.length + plots.length === 0) return [...profiled, ...notes];
  const hasLoops = benchmarks.some(({ loopNs }) => loopNs);
  const headings = ["Benchmark", "Time", "95% interval", "Rounds", hasLoops ? "Longest loop" : ""];
  const errors = benchmarks.flatMap(({ name, error }) => (error === null ? [] : [`${name} failed: ${error}`]));
  const sources = new Set(benchmarks.flatMap(({ costs }) => (costs ? [COST_SOURCE_TEXT[costs.source]] : [])));
  const warnings = [...namesByWarning(result)].map(([code, names]) => `${names.join(", ")}: ${WARNING_TEXT[code]}`);
  const sentences = [
    ...errors,
    ...comparisons.map((each) => meanAndTailSentence(each, tails)),
    ...tailsWithoutMeans(result).map((each) => tailSentence(each)),
    ...crossovers.map((each) => crossoverSentence(each)),
  ];
  return [
    describeOrigin(result),
    ...describeLatencies(result),
    ...formatPlots(result).map(table),
    benchmarks.length > 0 ? table([headings, ...benchmarks.map(timeRow)]) : "",
    sentences.join("\n"),
    [table(formatCosts(result)), ...sources].join("\n"),
    table(formatCounters(result)),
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
