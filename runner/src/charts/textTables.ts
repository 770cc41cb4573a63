import type { Profile, Share } from "../protocol/profiles";
import type { Benchmark, Comparison, Warning } from "../protocol/results";
import { COST_TITLES, formatCount, formatTime } from "../protocol/wording";
import type { ChartData } from "./options";
import { withoutBarsX } from "./tables";

/** Words and rounded numbers, for the page and the terminal. The first row has the headings. */
export type TextTable = string[][];

const tableOver = <T extends { name: string }>(
  heading: string,
  rows: T[],
  columns: [string, (row: T) => string][],
): TextTable =>
  columns.length === 0 || rows.length === 0
    ? []
    : [
        [heading, ...columns.map(([title]) => title)],
        ...rows.map((row) => [row.name, ...columns.map(([, cell]) => cell(row))]),
      ];

/** Those that are compared, side by side. */
export function byArguments(benchmarks: readonly Benchmark[]): Benchmark[] {
  const order = [...new Set(benchmarks.map(({ args }) => args))];
  return order.flatMap((args) => benchmarks.filter((benchmark) => benchmark.args === args));
}

export function formatCosts({ benchmarks }: ChartData): TextTable {
  const rows = byArguments(benchmarks).filter(({ costs }) => costs !== null);
  const costs = (Object.keys(COST_TITLES) as (keyof typeof COST_TITLES)[]).filter((cost) =>
    rows.some((row) => row.costs?.[cost] !== undefined),
  );
  const cell = (cost: keyof typeof COST_TITLES, value: number | undefined): string =>
    value === undefined ? "" : cost === "gcNs" && value > 0 ? formatTime(value) : formatCount(Number(value.toFixed(3)));
  return tableOver("Benchmark", rows, [
    ["Time", ({ ns }) => (ns === null ? "" : formatTime(ns))],
    ...costs.map((cost): [string, (row: Benchmark) => string] => [
      COST_TITLES[cost],
      (row) => cell(cost, row.costs?.[cost]),
    ]),
  ]);
}

export function formatCounters({ benchmarks }: ChartData): TextTable {
  const names = [...new Set(benchmarks.flatMap(({ counters }) => Object.keys(counters)))];
  const cell = ({ counters }: Benchmark, name: string): string => {
    const value = new Map(Object.entries(counters)).get(name);
    return value === undefined ? "" : value === null ? "not finite" : formatCount(value);
  };
  return tableOver(
    "Counters",
    byArguments(benchmarks),
    names.map((name) => [name, (row) => cell(row, name)]),
  );
}

export function formatLatencies({ latencies }: ChartData): TextTable {
  type Row = ChartData["latencies"][number];
  const column = (wanted: number): [string, (row: Row) => string] => [
    `p${wanted}`,
    ({ percentiles }) => {
      const found = percentiles.find(({ percentile }) => percentile === wanted);
      return found ? formatTime(found.ns) : "too few";
    },
  ];
  return tableOver("Latency", latencies, [
    ["Values", ({ count }) => formatCount(count)],
    ["Mean", ({ meanNs }) => formatTime(meanNs)],
    ...[50, 90, 99, 99.9, 99.99].map(column),
    ["Max", ({ maxNs }) => formatTime(maxNs)],
  ]);
}

export function formatPlots({ plots }: ChartData): TextTable[] {
  return plots.map((plot) =>
    [
      [plot.title, plot.x, plot.y, "Range"],
      ...plot.series.flatMap(({ name, points }) =>
        points.map((point) => [
          name,
          String(point.x),
          formatCount(point.y),
          `${formatCount(point.low)} to ${formatCount(point.high)}`,
        ]),
      ),
    ].map((row) => withoutBarsX(plot, row)),
  );
}

const percent = (fraction: number, round = Math.round): number => round(100 * fraction);

export function formatShare({ samples }: Share, all: number): string {
  return samples > 0 && samples < all / 100 ? "under 1%" : `${percent(samples / all)}%`;
}

export const formatShareRange = ({ low, high }: Share): string =>
  `${percent(low, Math.floor)} to ${percent(high, Math.ceil)}%`;

export function formatProfile({ samples, functions, lines }: Profile): TextTable[] {
  const cells = (share: Share): string[] => [formatShare(share, samples), formatShareRange(share)];
  return [
    [
      [`Function (${formatCount(samples)} samples)`, "Own", "95% interval", "With callees"],
      ...functions.map(({ name, own, total }) => [name, ...cells(own), formatShare(total, samples)]),
    ],
    [
      ["Line", "Own", "95% interval", "In"],
      ...lines.map((each) => [`${each.file}:${each.line}`, ...cells(each.own), each.function]),
    ],
  ];
}

/** A program may report a name's checksum and histogram, but no time. */
export const isUntimed = ({ rounds, error }: Benchmark): boolean => rounds === 0 && error === null;

/** Without those of names that have no time, unless their results differ. */
export function comparisonsToShow({ benchmarks, comparisons }: ChartData): Comparison[] {
  const untimed = new Set(benchmarks.filter(isUntimed).map(({ name }) => name));
  return comparisons.filter(({ variant, verdict }) => !untimed.has(variant) || verdict === "different-results");
}

/** Each warning in the result, with the names that it is about. A program's histogram need not have a row. */
export function namesByWarning({ benchmarks, latencies }: ChartData): Map<Warning, string[]> {
  const warned = new Map<Warning, string[]>();
  for (const { name, warnings = [] } of [...benchmarks, ...latencies]) {
    for (const code of warnings) {
      const names = warned.get(code) ?? [];
      if (!names.includes(name)) warned.set(code, [...names, name]);
    }
  }
  return warned;
}
