import type { Plot } from "../protocol/reports";
import { COST_TITLES } from "../protocol/wording";
import type { ChartData } from "./options";

type Cell = string | number | null | undefined;
/** The first row has the headings. */
export type Table = Cell[][];

export function benchmarkTable({ benchmarks, comparisons }: ChartData): Table {
  const costs = (Object.keys(COST_TITLES) as (keyof typeof COST_TITLES)[]).filter((cost) =>
    benchmarks.some((row) => row.costs?.[cost] !== undefined),
  );
  const counters = [...new Set(benchmarks.flatMap((row) => Object.keys(row.counters)))];
  const headings =
    "name family args ns low high rounds baseline speedup speedupLow speedupHigh verdict checksum warnings error costsSource";
  const rows = benchmarks.map((row) => {
    const { baseline, speedup, low, high, verdict } = comparisons.find(({ variant }) => variant === row.name) ?? {};
    const counted = new Map(Object.entries(row.counters));
    return [
      ...[row.name, row.family, row.args, row.ns, row.low, row.high, row.rounds, baseline, speedup, low, high, verdict],
      ...[row.checksum, row.warnings.join(" "), row.error, row.costs?.source],
      ...costs.map((cost) => row.costs?.[cost]),
      ...counters.map((name) => counted.get(name)),
    ];
  });
  return [[...headings.split(" "), ...costs, ...counters], ...rows];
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
      const floorNs = floor.find((each) => each.percentile === percentile)?.ns;
      const tail = tails.find((each) => each.variant === name && each.percentile === percentile);
      const compared = [tail?.baseline, tail?.speedup, tail?.low, tail?.high, tail?.verdict];
      return [name, percentile, ns, low, high, floorNs, ...compared];
    }),
  );
  const headings = "name percentile ns low high floorNs baseline speedup speedupLow speedupHigh verdict";
  return [headings.split(" "), ...rows];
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
export const withoutBarsX = <T>({ bars }: Plot, row: T[]): T[] => row.filter((_, column) => !bars || column !== 1);

/** As RFC 4180 has it. A spreadsheet would run text that starts like a formula, so that gets an apostrophe first. */
export function csvOf(table: Table): string {
  const field = (cell: Cell): string => {
    if (typeof cell !== "string") return String(cell ?? "");
    const text = /^\s*[=+\-@]|^[\t\r]/.test(cell) && !/^-\d+(\.\d+)?$/.test(cell) ? `'${cell}` : cell;
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return table.map((row) => `${row.map(field).join(",")}\r\n`).join("");
}
