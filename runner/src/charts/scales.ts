// Chooses the range and the ticks of a chart's axis.
import { timeUnit } from "../protocol/wording/numbers";
import { type Scale, toLinear } from "./model";

const MOST_TICKS = 6;
/** Past this ratio of largest to smallest, a linear axis would flatten most of the values. */
const LOG_BEYOND = 30;
/** The room at each end of an axis, as a share of its length. */
const PADDING = 0.04;
/** Ticks that are nearer together than an axis's length divided by this would overlap. */
const MOST_LABELS = 10;
const DECIMAL_SUFFIXES = ["", "k", "M", "G"];
const BINARY_SUFFIXES = ["", "K", "M", "G"];

interface ScaleOptions {
  /** Default: by the range of the values. */
  log?: boolean | undefined;
  /** Whether a linear scale starts at zero. */
  zero?: boolean;
  /** Formats a tick's value. */
  text?: (value: number) => string;
}

/** Without the stray digits that floating-point arithmetic leaves. */
const formatNumber = (value: number): string => String(Number(value.toPrecision(6)));

/** Shortens large round numbers: 4096 is 4K, and 5000 is 5k. */
function formatCompact(value: number): string {
  const isBinary = value >= 1024 && Number.isInteger(Math.log2(value));
  const base = isBinary ? 1024 : 1000;
  const suffixes = isBinary ? BINARY_SUFFIXES : DECIMAL_SUFFIXES;
  const power = Math.min(suffixes.length - 1, Math.floor(Math.log2(Math.abs(value)) / Math.log2(base)));
  const scaled = value / base ** power;
  const needsOneDecimalAtMost = Number.isInteger(scaled * 10);
  if (power > 0 && needsOneDecimalAtMost) return `${formatNumber(scaled)}${suffixes[power]}`;
  return formatNumber(value);
}

/** Keeps every second tick, or every third and so on, until there are few enough. */
function thinOut(ticks: number[]): number[] {
  const stride = Math.ceil(ticks.length / MOST_TICKS);
  return ticks.filter((_, index) => index % stride === 0);
}

/** The step between them is 1, 2 or 5 times a power of ten. */
function linearTicks(from: number, to: number): number[] {
  const length = to - from;
  const decade = 10 ** Math.floor(Math.log10(length / MOST_TICKS));
  const multiple = [1, 2, 5].find((factor) => length / (factor * decade) < MOST_TICKS) ?? 10;
  const step = decade * multiple;
  const first = Math.ceil(from / step);
  const last = Math.floor(to / step);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** The wider the axis, the fewer ticks each power of ten gets. */
function multiplesInDecade(ratio: number): number[] {
  if (ratio > 1000) return [1];
  if (ratio > 60) return [1, 3];
  return [1, 2, 5];
}

function logTicks(from: number, to: number): number[] {
  const ratio = to / from;
  // So short an axis would have too few of the round numbers below.
  if (ratio < 8) return linearTicks(from, to);
  const first = Math.floor(Math.log10(from));
  const last = Math.ceil(Math.log10(to));
  const decades = Array.from({ length: last - first + 1 }, (_, index) => 10 ** (first + index));
  const ticks = decades.flatMap((decade) => multiplesInDecade(ratio).map((multiple) => multiple * decade));
  return thinOut(ticks.filter((tick) => tick >= from && tick <= to));
}

function logRange(least: number, most: number): Pick<Scale, "from" | "to"> {
  const padding = Math.max((most / least) ** PADDING, 1.01);
  return { from: least / padding, to: most * padding };
}

function linearRange(least: number, most: number, fromZero: boolean): Pick<Scale, "from" | "to"> {
  const start = fromZero ? Math.min(0, least) : least;
  // Values that are all equal, or all zero, still need an axis of some length.
  const padding = Math.max((most - start) * PADDING, Math.abs(most) * 1e-3) || 1;
  const startsAtZero = fromZero && start === 0;
  return { from: startsAtZero ? 0 : start - padding, to: most + padding };
}

/** A scale that holds all of the values, with a little room. */
export function scaleOver(title: string, values: readonly number[], options: ScaleOptions): Scale {
  const { zero = false, text = formatCompact } = options;
  // There may be more values than a call can have arguments.
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const canBeLog = least > 0;
  const log = canBeLog && (options.log ?? most / least > LOG_BEYOND);
  const { from, to } = log ? logRange(least, most) : linearRange(least, most, zero);
  const ticks = log ? logTicks(from, to) : linearTicks(from, to);
  return {
    title: log ? `${title}, log scale` : title,
    log,
    switchable: canBeLog,
    from,
    to,
    ticks: ticks.map((at) => ({ at, text: text(at) })),
  };
}

function formatWithUnit(ns: number): string {
  const [unit, size] = timeUnit(ns);
  return `${formatNumber(ns / size)} ${unit}`;
}

/** On a log scale each tick has a unit of its own. A linear scale has one unit, in its title. */
export function timeScale(title: string, ns: readonly number[], options: ScaleOptions): Scale {
  const scale = scaleOver(title, ns, { ...options, text: formatWithUnit });
  if (scale.log) return scale;
  const [unit, size] = timeUnit(scale.to);
  return {
    ...scale,
    title: `${title} (${unit})`,
    ticks: scale.ticks.map(({ at }) => ({ at, text: formatNumber(at / size) })),
  };
}

/** A scale whose ticks are at the values themselves, unless those would crowd each other. */
export function argumentScale(title: string, values: readonly number[], log: boolean | undefined): Scale {
  const scale = scaleOver(title, values, { log });
  const ticks = thinOut([...new Set(values)].sort((a, b) => a - b));
  const distance = (from: number, to: number): number => toLinear(scale.log, to) - toLinear(scale.log, from);
  const gaps = ticks.slice(1).map((tick, previous) => distance(ticks[previous] as number, tick));
  const isCrowded = Math.min(...gaps) < distance(scale.from, scale.to) / MOST_LABELS;
  if (isCrowded) return scale;
  return { ...scale, ticks: ticks.map((at) => ({ at, text: formatCompact(at) })) };
}

/** The y axis of a list. It runs downwards, and leaves room for the label above the first row. */
export function rowScale(rows: number): Scale {
  return { title: "", log: false, switchable: false, from: rows - 0.65, to: -0.65, ticks: [] };
}
