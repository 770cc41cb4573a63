// Puts a result into sentences: its main comparisons, crossovers, latencies, warnings and notes.
import { tailsWithoutMeans } from "@runner/charts/tailTables";
import { comparisonsToShow, namesByWarning } from "@runner/charts/textTables";
import type { Axes } from "@runner/protocol/experiments";
import type { BenchResult, Verdict } from "@runner/protocol/results";
import { WARNING_TEXT } from "@runner/protocol/wording/benchmarks";
import { crossoverSentence } from "@runner/protocol/wording/comparisons";
import { formatTime } from "@runner/protocol/wording/numbers";
import { disagreeingTail, meanAndTailSentence, tailSentence } from "@runner/statistics/verdictSentences";
import { keyComparisons } from "./keyComparisons";

export interface VerdictLine {
  /** Stays the same from run to run, so that a screen reader announces only the lines that changed. */
  key: string;
  kind: Verdict | "crossover" | "latency" | "warning" | "note";
  text: string;
}

const CROSSOVERS_SHOWN = 2;
const DISAGREEMENTS_SHOWN = 2;

/** The `KiB` of the axis title `Size (KiB)`. */
const UNIT_IN_BRACKETS = /\((.+)\)$/;
/** The `64` of a benchmark's arguments `64` or `size:64`. */
const SINGLE_ARGUMENT = /^(?:\w+:)?([\d.]+)$/;

/** The unit of the x axis as it follows a number: " KiB", "%", or nothing. */
function unitSuffix({ x = "" }: Axes): string {
  const unit = UNIT_IN_BRACKETS.exec(x)?.[1] ?? "";
  return unit === "" || unit === "%" ? unit : ` ${unit}`;
}

/** Says which point of a sweep a sentence is about, as in "At 64 KiB: ". */
function sweepPrefix(args: string, axes: Axes): string {
  if (args === "") return "";
  const unit = unitSuffix(axes);
  const value = SINGLE_ARGUMENT.exec(args)?.[1];
  if (unit && value) return `At ${value}${unit}: `;
  return `At ${args.replaceAll(":", " = ")}: `;
}

/** The key comparisons, and a few more in which the tail contradicts the mean. */
function comparisonLines(result: BenchResult, axes: Axes): VerdictLine[] {
  const { benchmarks, tails = [] } = result;
  const benchmarksByName = new Map(benchmarks.map((benchmark) => [benchmark.name, benchmark]));
  const comparisons = comparisonsToShow(result);
  const disagreements = comparisons.filter((comparison) => disagreeingTail(comparison, tails));
  const picked = new Set([...keyComparisons(comparisons), ...disagreements.slice(0, DISAGREEMENTS_SHOWN)]);
  return [...picked].map((comparison) => {
    const variant = benchmarksByName.get(comparison.variant);
    const baseline = benchmarksByName.get(comparison.baseline);
    const families = { variant: variant?.family ?? "", baseline: baseline?.family ?? "" };
    return {
      key: `mean ${comparison.baseline} ${comparison.variant}`,
      kind: comparison.verdict,
      text: sweepPrefix(variant?.args ?? "", axes) + meanAndTailSentence(comparison, tails, families),
    };
  });
}

function tailLines(result: BenchResult): VerdictLine[] {
  const tails = keyComparisons(tailsWithoutMeans(result));
  return tails.map((tail) => ({ key: `tail ${tail.variant}`, kind: tail.verdict, text: tailSentence(tail) }));
}

function crossoverLines({ crossovers }: BenchResult, axes: Axes): VerdictLine[] {
  return crossovers.slice(0, CROSSOVERS_SHOWN).map((crossover, index) => ({
    key: `crossover ${index}`,
    kind: "crossover",
    text: crossoverSentence(crossover, unitSuffix(axes)),
  }));
}

/** A program's percentiles, which may be all that it reports. A benchmark's are in its Tail view instead. */
function latencyLines({ latencies, clockNs }: BenchResult): VerdictLine[] {
  const isTailOfBenchmarks = clockNs !== undefined;
  if (isTailOfBenchmarks) return [];
  return latencies.map(({ name, percentiles, maxNs }) => {
    const median = percentiles.find(({ percentile }) => percentile === 50);
    const highest = percentiles.at(-1);
    const figures: string[] = [];
    if (median) figures.push(`median ${formatTime(median.ns)}`);
    if (highest && highest !== median) figures.push(`p${highest.percentile} ${formatTime(highest.ns)}`);
    figures.push(`worst ${formatTime(maxNs)}`);
    return { key: `latency ${name}`, kind: "latency", text: `${name}: ${figures.join(", ")}.` };
  });
}

function warningLines(result: BenchResult): VerdictLine[] {
  const lines: VerdictLine[] = [];
  for (const { name, error } of result.benchmarks) {
    if (error !== null) lines.push({ key: `failure ${name}`, kind: "warning", text: `${name} failed: ${error}` });
  }
  for (const [code, [first, ...rest]] of namesByWarning(result)) {
    const names = rest.length > 0 ? `${first} and ${rest.length} more` : first;
    lines.push({ key: `warning ${code}`, kind: "warning", text: `${names}: ${WARNING_TEXT[code]}` });
  }
  return lines;
}

function noteLines({ notes }: BenchResult): VerdictLine[] {
  return notes.map((note) => ({ key: `note ${note}`, kind: "note", text: note }));
}

export function verdictLines(result: BenchResult, axes: Axes): VerdictLine[] {
  return [
    ...comparisonLines(result, axes),
    ...tailLines(result),
    ...crossoverLines(result, axes),
    ...latencyLines(result),
    ...warningLines(result),
    ...noteLines(result),
  ];
}
