import * as z from "zod";
import { Failure } from "../protocol/failure";
import type { Latency, Plot } from "../protocol/reports";
import { median } from "../statistics/intervals";
import { type Buckets, latencyOf } from "../statistics/latency";
import type { Executable } from "../languages/language";
import type { BenchmarkSet } from "./benchmarkSet";
import { addChecksum, addTime, type Tally } from "./tally";

const Name = z.string().max(200);
const LONGEST_NS = 1e15;

const Report = z.discriminatedUnion("type", [
  z.object({ type: z.literal("time"), name: Name.min(1), ns: z.number().min(0).max(LONGEST_NS).nullable() }),
  z.object({ type: z.literal("checksum"), name: Name.min(1), value: Name }),
  z.object({ type: z.literal("cores"), count: z.int().min(1) }),
  z.object({
    type: z.literal(["point", "mark"]),
    title: Name,
    xTitle: Name,
    yTitle: Name,
    series: Name,
    x: z.number().nullable(),
    y: z.number().nullable(),
  }),
  z.object({
    type: z.literal("bar"),
    title: Name,
    unit: Name,
    label: Name,
    budget: z.number().nullable(),
    value: z.number().nullable(),
  }),
  z.object({
    type: z.literal("buckets"),
    name: Name,
    buckets: z.array(z.tuple([z.int().min(0).max(LONGEST_NS), z.int().min(1)])),
  }),
]);
type Report = z.infer<typeof Report>;

/** For one run of a program, except that names add up over its runs. */
export const MOST = { times: 10_000, points: 2000, buckets: 200_000, histograms: 32, series: 32 };

interface Series extends Omit<Plot, "series"> {
  name: string;
  marks: boolean;
  values: Map<number, number[]>;
}

/** Gathers what one build reports through hotpath.h, over all of its runs. Nothing that arrives is trusted. */
export class Reports<Built extends Pick<Executable, "notes" | "unoptimised"> = Executable> {
  /** With at least this many cores, the program means its threads to share them. */
  designedForCores = Infinity;
  private readonly histograms = new Map<string, Map<number, Buckets>>();
  private readonly series = new Map<string, Series>();
  private pass = 0;
  private used = { times: 0, points: 0, buckets: 0 };

  constructor(readonly benchmarkSet: BenchmarkSet<Built>) {}

  begin(pass: number): void {
    this.pass = pass;
    this.used = { times: 0, points: 0, buckets: 0 };
  }

  /** Returns false if the line is no report. Throws a `Failure` if it is one too many. */
  add(line: string): boolean {
    let report: Report;
    try {
      report = Report.parse(JSON.parse(line));
    } catch {
      return false;
    }
    if (report.type === "checksum") addChecksum(this.tally(report.name), report.value);
    else if (report.type === "cores") this.designedForCores = report.count;
    else if (report.type === "time") this.addTime(report);
    else if (report.type === "buckets") this.addBuckets(report);
    else if (report.type === "bar") this.addBar(report);
    else this.addPoint(report);

    const counts = { ...this.used, histograms: this.histograms.size, series: this.series.size };
    const over = (Object.keys(MOST) as (keyof typeof MOST)[]).find((what) => counts[what] > MOST[what]);
    if (!over) return true;
    const advice = "Record many single times in one Latency, and report it once.";
    throw new Failure("output-limit", `The program reported more than ${MOST[over]} ${over}. ${advice}`);
  }

  private tally(name: string): Tally {
    const [family = "", ...args] = name.split("/");
    return this.benchmarkSet.tallyOf({ family, args: args.join("/"), threads: 1 });
  }

  private addTime({ name, ns }: Extract<Report, { type: "time" }>): void {
    this.used.times += 1;
    if (ns === null) this.tally(name).error = "Its time is not a number.";
    else addTime(this.tally(name), this.pass, ns);
  }

  /** A bar is a series of one point. */
  private addBar({ title, unit, label, budget, value }: Extract<Report, { type: "bar" }>): void {
    const bars = { budget: budget !== null && budget > 0 ? budget : null };
    this.addPoint({ type: "point", title, xTitle: "", yTitle: unit, series: label, x: 0, y: value }, { bars });
  }

  private addPoint(point: Extract<Report, { series: string }>, style: Pick<Plot, "bars"> = {}): void {
    const { title, xTitle, yTitle, series: name, x, y } = point;
    this.used.points += 1;
    if (x === null || y === null) return void this.benchmarkSet.notes.add("Points that are not finite were left out.");
    const key = JSON.stringify([title, name]);
    const series = this.series.get(key) ?? {
      title,
      x: xTitle,
      y: yTitle,
      ...style,
      name,
      marks: point.type === "mark",
      values: new Map<number, number[]>(),
    };
    this.series.set(key, series);
    series.values.set(x, [...(series.values.get(x) ?? []), y]);
  }

  private addBuckets({ name, buckets }: Extract<Report, { type: "buckets" }>): void {
    if (buckets.length === 0) return;
    const runs = this.histograms.get(name) ?? new Map<number, Buckets>();
    const run = runs.get(this.pass) ?? new Map<number, number>();
    this.histograms.set(name, runs.set(this.pass, run));
    this.used.buckets -= run.size;
    for (const [ns, count] of buckets) run.set(ns, (run.get(ns) ?? 0) + count);
    this.used.buckets += run.size;
  }

  get latencies(): Latency[] {
    return [...this.histograms].map(([name, runs]) => latencyOf(name, [...runs.values()]));
  }

  get plots(): Plot[] {
    const plots = new Map<string, Plot>();
    for (const { name, marks, values, ...about } of this.series.values()) {
      const plot = plots.get(about.title) ?? { ...about, series: [] };
      const points = [...values]
        .sort(([a], [b]) => a - b)
        .map(([at, all]) => ({ x: at, y: median(all), low: Math.min(...all), high: Math.max(...all) }));
      plots.set(about.title, plot);
      plot.series.push({ name, ...(marks && { marks }), points });
    }
    return [...plots.values()];
  }
}
