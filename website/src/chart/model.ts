import type { Axes } from "@runner/protocol/experiments";
import type { Benchmark } from "@runner/protocol/results";
import { timeUnit } from "@runner/protocol/wording";

export interface Point {
  name: string;
  /** The argument of a sweep, or a bar's row. */
  position: number;
  time: number;
  low: number;
  high: number;
}

export interface Series {
  family: string;
  /** 0 is the baseline. */
  slot: number;
  points: Point[];
}

export interface Scale {
  title: string;
  log: boolean;
  from: number;
  to: number;
  ticks: { at: number; text: string }[];
}

/** A chart as numbers, so that its still picture and Plotly draw the same thing. */
export interface ChartModel {
  kind: "lines" | "bars";
  series: Series[];
  unit: string;
  time: Scale;
  position: Scale;
}

/** The same shapes as Plotly's markers, slot by slot. */
export const GLYPHS = ["●", "■", "◆", "▲", "✖"];
const MOST_TICKS = 6;
/** Past this ratio of largest to smallest, a linear axis would flatten most of a sweep. */
const LOG_BEYOND = 100;

export const colourOf = (slot: number): string => `--series-${slot}`;

/** How far along the scale a value is, from 0 to 1. */
export function fractionOf({ log, from, to }: Scale, value: number): number {
  const along = log ? Math.log : Number;
  return (along(value) - along(from)) / (along(to) - along(from));
}

const short = (value: number): string =>
  value >= 1024 && value % 1024 === 0 && Number.isInteger(Math.log2(value))
    ? value >= 2 ** 20
      ? `${value / 2 ** 20}M`
      : `${value / 1024}K`
    : String(Number(value.toPrecision(6)));

function timeScale(title: string, points: Point[], allowLog: boolean): Scale {
  const [least, most] = [Math.min(...points.map(({ low }) => low)), Math.max(...points.map(({ high }) => high))];
  const ticks = (values: number[]): Scale["ticks"] =>
    values.map((at) => ({ at, text: String(Number(at.toPrecision(6))) }));
  if (allowLog && most / least > LOG_BEYOND) {
    const [first, last] = [Math.floor(Math.log10(least)), Math.ceil(Math.log10(most))];
    const powers = Array.from({ length: last - first + 1 }, (_, index) => 10 ** (first + index));
    return { title: `${title}, log scale`, log: true, from: 10 ** first, to: 10 ** last, ticks: ticks(powers) };
  }
  const decade = 10 ** Math.floor(Math.log10(most / MOST_TICKS));
  const step = decade * ([1, 2, 5].find((factor) => most / (factor * decade) < MOST_TICKS) ?? 10);
  const steps = Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
  return { title, log: false, from: 0, to: most * 1.06, ticks: ticks(steps) };
}

function sweepScale(title: string, values: number[], preferLog: boolean): Scale {
  const [least = 0, most = 1] = [values[0], values.at(-1)];
  const log = least > 0 && (preferLog || most / least > LOG_BEYOND);
  const room = log ? (most / least) ** 0.04 : (most - least) * 0.04;
  const every = Math.ceil(values.length / MOST_TICKS);
  return {
    title: log ? `${title}, log scale` : title,
    log,
    from: log ? least / room : least - room,
    to: log ? most * room : most + room,
    ticks: values.filter((_, index) => index % every === 0).map((at) => ({ at, text: short(at) })),
  };
}

export function chartModel(benchmarks: readonly Benchmark[], axes: Axes, baseline?: string): ChartModel | undefined {
  const measured = benchmarks.flatMap(({ ns, low, high, ...rest }) =>
    ns === null || low === null || high === null
      ? []
      : [{ ...rest, ns, low, high, argument: /^(?:(\w+):)?(-?[\d.]+)$/.exec(rest.args) }],
  );
  if (measured.length === 0) return undefined;
  const values = [...new Set(measured.map(({ argument }) => Number(argument?.[2])))].sort((a, b) => a - b);
  const sweep = values.length > 1 && values.every(Number.isFinite);
  const [unit, size] = timeUnit(Math.max(...measured.map(({ ns }) => ns)));

  // The baseline has the first colour, and the last variant, which is usually the point, the second.
  const families = [...new Set(measured.map(({ family }) => family))];
  const first = families.find((family) => family === baseline) ?? families[0];
  const variants = families.filter((family) => family !== first).reverse();
  const series = families.map((family) => ({
    family,
    slot: family === first ? 0 : 1 + (variants.indexOf(family) % (GLYPHS.length - 1)),
    points: measured
      .map(({ name, ns, low, high, argument, ...rest }, row) => ({
        name,
        family: rest.family,
        position: sweep ? Number(argument?.[2]) : row,
        time: ns / size,
        low: low / size,
        high: high / size,
      }))
      .filter((point) => point.family === family)
      .sort((a, b) => a.position - b.position),
  }));

  const rows = measured.map(({ name }, at) => ({ at, text: name }));
  return {
    kind: sweep ? "lines" : "bars",
    series,
    unit,
    time: timeScale(
      `${axes.y ?? "Time per operation"} (${unit})`,
      series.flatMap(({ points }) => points),
      sweep,
    ),
    position: sweep
      ? sweepScale(axes.x ?? measured[0]?.argument?.[1] ?? "Argument", values, axes.logX)
      : { title: "", log: false, from: rows.length - 0.5, to: -0.5, ticks: rows },
  };
}

export interface Margins {
  l: number;
  r: number;
  t: number;
  b: number;
}

const LONGEST_LABEL = 20;

export function marginsOf({ kind, position }: ChartModel): Margins {
  const longest = Math.min(LONGEST_LABEL, Math.max(...position.ticks.map(({ text }) => text.length)));
  return { l: kind === "lines" ? 62 : 14 + longest * 7, r: 14, t: 6, b: 46 };
}

export function tickLabel(text: string): string {
  return text.length > LONGEST_LABEL ? `…${text.slice(1 - LONGEST_LABEL)}` : text;
}
