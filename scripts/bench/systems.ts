// The case studies' benchmarks, as the tables of their READMEs. An empty row parts one table from the next.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Latency } from "../../runner/src/protocol/reports";
import type { BenchResult } from "../../runner/src/protocol/results";
import { formatCount, formatTime } from "../../runner/src/protocol/wording";
import { root } from "../steps";

type Rows = string[][];

function measure(name: string, runs: number): BenchResult {
  const args = [join(root, "bin", "hotpath.mjs"), "example", name, "--", "bench", "--json", "--runs", String(runs)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8", maxBuffer: 1 << 28 })) as BenchResult;
}

const distinct = (values: string[]): string[] => [...new Set(values)];

/** A row for each family, and a column for each of the arguments that start so. */
function times({ benchmarks }: BenchResult, corner: string, prefix = ""): Rows {
  const rows = benchmarks.filter(({ args }) => args.startsWith(prefix));
  const columns = distinct(rows.map(({ args }) => args));
  const cell = (name: string): string => {
    const ns = rows.find((row) => row.name === name)?.ns;
    return ns ? formatTime(ns) : "";
  };
  return [
    [corner, ...columns.map((args) => Number(args.slice(prefix.length)).toLocaleString("en"))],
    ...distinct(rows.map(({ family }) => family)).map((family) => [
      family,
      ...columns.map((args) => cell(`${family}/${args}`)),
    ]),
    [],
  ];
}

function speedups({ comparisons }: BenchResult, variants: string[]): Rows {
  const times = (factor: number | null): string => (factor === null ? "" : String(Number(factor.toPrecision(3))));
  const chosen = comparisons.filter(({ variant }) => variants.includes(variant));
  return [
    ["Ours", "Against", "Speed-up", "95% interval"],
    ...chosen.map(({ variant, baseline, speedup, low, high }) => [
      ...[variant, baseline.replace(/\/.*/, "")],
      ...[`${times(speedup)}x`, `${times(low)} to ${times(high)}`],
    ]),
    [],
  ];
}

function percentiles({ percentiles: all }: Latency, wanted: number[]): string[] {
  return wanted
    .map((each) => all.find(({ percentile }) => percentile === each))
    .map((found) => (found ? formatTime(found.ns) : ""));
}

function valuesOf({ plots }: BenchResult, title: string, series: string): string[] {
  const points = plots.find((plot) => plot.title === title)?.series.find(({ name }) => name === series)?.points ?? [];
  return points.map(({ y }) => formatCount(y));
}

const seriesOf = ({ plots }: BenchResult, title: string): string[] =>
  plots.find((plot) => plot.title === title)?.series.map(({ name }) => name) ?? [];

export function packetPipeline(runs: number): Rows {
  const result = measure("packet-pipeline", runs);
  const titles = result.plots.map(({ title }) => title);
  return [
    ["Ticks for a packet", ...titles],
    ...seriesOf(result, titles[0] ?? "").map((step) => [
      step,
      ...titles.flatMap((title) => valuesOf(result, title, step)),
    ]),
    [],
    ...speedups(result, ["OwnTable/1000000", "HugePages/1000000", "HugePages/1000"]),
  ];
}

export function disruptor(runs: number): Rows {
  const result = measure("disruptor", runs);
  return [
    ...times(result, "An event, in a run of"),
    ...speedups(result, ["Disruptor/1000000", "DisruptorBatched/1000000"]),
    ["An event every 100 µs", "p50", "p90", "p99", "p99.9", "CPU (%)", "KiB at the start", "Bytes allocated an event"],
    ...result.latencies.map((latency) => [
      ...[latency.name, ...percentiles(latency, [50, 90, 99, 99.9])],
      ...["CPU", "Memory", "Allocation"].flatMap((title) => valuesOf(result, title, latency.name)),
    ]),
  ];
}

export function sharedMemory(runs: number): Rows {
  const result = measure("shared-memory-ipc", runs);
  const sizes = times(result, "", "stream:")[0]?.slice(1) ?? [];
  const bySize = (corner: string, title: string): Rows => [
    [corner, ...sizes],
    ...seriesOf(result, title).map((name) => [name, ...valuesOf(result, title, name)]),
    [],
  ];
  return [
    ...times(result, "A hop, by bytes", "hop:"),
    ...bySize("Millions a second, by bytes", "Rate"),
    ...speedups(result, ["SharedMemory/hop:16", "SharedMemory/stream:16"]),
    ["One way, at a steady load", "p50", "Mean", "p99"],
    ...result.latencies.map((latency) => [
      ...[latency.name, ...percentiles(latency, [50])],
      ...[formatTime(latency.meanNs), ...percentiles(latency, [99])],
    ]),
    [],
    ...bySize("Publishers by subscribers: millions delivered a second", "Mesh rate"),
  ];
}

export function jmpp(runs: number): Rows {
  const result = measure("jmpp", runs);
  const shapes = ["pipeline", "consumers", "producers"];
  return [
    ...shapes.flatMap((shape) => times(result, `A packet, by packets in a run: ${shape}`, `${shape}:`)),
    ...speedups(
      result,
      shapes.map((shape) => `Disruptor/${shape}:1000000`),
    ),
    ["Redirecting, by JMH's GC profiler", "Bytes allocated a packet"],
    ...seriesOf(result, "Allocation").map((name) => [name, ...valuesOf(result, "Allocation", name)]),
  ];
}

export function pairsTrading(runs: number): Rows {
  const result = measure("pairs-trading", runs);
  return [...times(result, "A day's signal, by window"), ...speedups(result, ["Rolling/10", "Rolling/100"])];
}

function tails({ latencies }: BenchResult, corner: string): Rows {
  const rows = latencies.map((latency) => [latency.name, ...percentiles(latency, [50, 90, 99, 99.9])]);
  return [[corner, "p50", "p90", "p99", "p99.9"], ...rows, []];
}

export function fixTranslator(runs: number): Rows {
  const result = measure("fix-translator", runs);
  const parsers = result.benchmarks.filter(({ args }) => args === "parse");
  return [
    ...[["Parser", "An order"], ...parsers.map(({ family, ns }) => [family, formatTime(ns ?? NaN)]), []],
    ...tails(result, "An order and its fill"),
    ...speedups(result, ["InPlace/parse", "ThinSockets/unpinned", "ThinSockets/pinned"]),
  ];
}

export function tickToTrade(runs: number): Rows {
  const result = measure("tick-to-trade", runs);
  const stages = seriesOf(result, "AllOn by stage");
  return [
    ...tails(result, "From tick to order"),
    ["Median ns", ...stages],
    ...result.plots.map(({ title }) => [title, ...stages.flatMap((stage) => valuesOf(result, title, stage))]),
  ];
}
