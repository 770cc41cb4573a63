// The exact numbers behind each chart as a table, and any table as CSV.
import type { Plot } from "../protocol/reports";
import type { Benchmark, Comparison, Tail } from "../protocol/results";
import { COST_TITLES } from "../protocol/wording/benchmarks";
import type { ChartData } from "./options";

type Cell = string | number | null | undefined;
/** The first row has the headings. */
export type Table = Cell[][];

type Cost = keyof typeof COST_TITLES;

/** The costs that any of the benchmarks has. */
export function costsIn(benchmarks: readonly Benchmark[]): Cost[] {
  const allCosts = Object.keys(COST_TITLES) as Cost[];
  return allCosts.filter((cost) => benchmarks.some(({ costs }) => costs?.[cost] !== undefined));
}

export function counterNamesIn(benchmarks: readonly Benchmark[]): string[] {
  return [...new Set(benchmarks.flatMap(({ counters }) => Object.keys(counters)))];
}

/** A snippet names its counters, and a name such as `constructor` must not find what every object inherits. */
export function counterOf({ counters }: Benchmark, name: string): number | null | undefined {
  return Object.hasOwn(counters, name) ? counters[name] : undefined;
}

const COMPARISON_HEADINGS = ["baseline", "speedup", "speedupLow", "speedupHigh", "verdict"];

function comparisonCells(comparison: Comparison | Tail | undefined): Cell[] {
  const { baseline, speedup, low, high, verdict } = comparison ?? {};
  return [baseline, speedup, low, high, verdict];
}

export function benchmarkTable({ benchmarks, comparisons }: ChartData): Table {
  const costs = costsIn(benchmarks);
  const counterNames = counterNamesIn(benchmarks);
  const timeHeadings = ["name", "family", "args", "ns", "low", "high", "rounds"];
  const detailHeadings = ["checksum", "warnings", "error", "costsSource"];
  const rows = benchmarks.map((benchmark) => {
    const { name, family, args, ns, low, high, rounds, checksum, warnings, error } = benchmark;
    const timeCells = [name, family, args, ns, low, high, rounds];
    const detailCells = [checksum, warnings.join(" "), error, benchmark.costs?.source];
    return [
      ...timeCells,
      ...comparisonCells(comparisons.find(({ variant }) => variant === name)),
      ...detailCells,
      ...costs.map((cost) => benchmark.costs?.[cost]),
      ...counterNames.map((counter) => counterOf(benchmark, counter)),
    ];
  });
  return [[...timeHeadings, ...COMPARISON_HEADINGS, ...detailHeadings, ...costs, ...counterNames], ...rows];
}

export function sampleTable({ benchmarks }: ChartData): Table {
  const rows = benchmarks.flatMap(({ name, samples }) =>
    samples.flatMap(({ heat, ns: times }) => times.map((ns, round) => [name, heat, round, ns])),
  );
  return [["name", "heat", "round", "ns"], ...rows];
}

export function percentileTable({ latencies, tails = [] }: ChartData): Table {
  const rows = latencies.flatMap(({ name, percentiles, floor = [] }) =>
    percentiles.map(({ percentile, ns, low, high }) => {
      const floorNs = floor.find((point) => point.percentile === percentile)?.ns;
      const comparison = tails.find((tail) => tail.variant === name && tail.percentile === percentile);
      return [name, percentile, ns, low, high, floorNs, ...comparisonCells(comparison)];
    }),
  );
  return [["name", "percentile", "ns", "low", "high", "floorNs", ...COMPARISON_HEADINGS], ...rows];
}

export function histogramTable({ latencies }: ChartData): Table {
  const rows = latencies.flatMap(({ name, bins }) =>
    bins.map(({ fromNs, toNs, count }) => [name, fromNs, toNs, count]),
  );
  return [["name", "fromNs", "toNs", "count"], ...rows];
}

export function plotTable(plot: Plot): Table {
  const rows = plot.series.flatMap(({ name, points }) => points.map(({ x, y, low, high }) => [name, x, y, low, high]));
  return [["series", plot.x, plot.y, "low", "high"], ...rows].map((row) => withoutBarsX(plot, row));
}

/** A bar has no x, which is otherwise a plot's second column. */
export function withoutBarsX<T>({ bars }: Plot, row: T[]): T[] {
  return bars ? row.filter((_, column) => column !== 1) : row;
}

const STARTS_LIKE_FORMULA = /^\s*[=+\-@]|^[\t\r]/;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;
/** Some spreadsheets also split fields at a semicolon or a tab. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

function csvField(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  // A spreadsheet would run a formula, but takes whatever follows an apostrophe as text.
  const isFormula = STARTS_LIKE_FORMULA.test(cell) && !NEGATIVE_NUMBER.test(cell);
  const text = isFormula ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The table in the format of RFC 4180. */
export function csvOf(table: Table): string {
  return table.map((row) => `${row.map(csvField).join(",")}\r\n`).join("");
}
