import { timeUnit } from "../protocol/wording";
import type { Scale } from "./model";

const MOST_TICKS = 6;
/** Past this ratio of largest to smallest, a linear axis would flatten most of the values. */
const LOG_BEYOND = 30;

interface Wishes {
  /** Default: by the range of the values. */
  log?: boolean | undefined;
  /** Whether a linear scale starts at zero. */
  zero?: boolean;
  text?: (value: number) => string;
}

const plain = (value: number): string => String(Number(value.toPrecision(6)));

/** Large round numbers as 4K or 2M, in powers of two where they are such. */
function short(value: number): string {
  const kilo = value >= 1024 && Number.isInteger(Math.log2(value)) ? 1024 : 1000;
  const power = Math.min(3, Math.floor(Math.log2(Math.abs(value)) / Math.log2(kilo)));
  const scaled = value / kilo ** power;
  return power > 0 && Number.isInteger(scaled * 10)
    ? `${plain(scaled)}${["", kilo === 1024 ? "K" : "k", "M", "G"][power]}`
    : plain(value);
}

function linearTicks(from: number, to: number): number[] {
  const decade = 10 ** Math.floor(Math.log10((to - from) / MOST_TICKS));
  const step = decade * ([1, 2, 5].find((factor) => (to - from) / (factor * decade) < MOST_TICKS) ?? 10);
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
}

function logTicks(from: number, to: number): number[] {
  if (to / from < 8) return linearTicks(from, to);
  const first = Math.floor(Math.log10(from));
  const decades = Array.from({ length: Math.ceil(Math.log10(to)) - first + 1 }, (_, index) => 10 ** (first + index));
  const multiples = to / from > 1000 ? [1] : to / from > 60 ? [1, 3] : [1, 2, 5];
  return thinned(
    decades.flatMap((decade) => multiples.map((each) => each * decade)).filter((at) => at >= from && at <= to),
  );
}

function thinned(ticks: number[]): number[] {
  return ticks.filter((_, index) => index % Math.ceil(ticks.length / MOST_TICKS) === 0);
}

/** A scale that holds all of the values, with a little room. */
export function scaleOver(
  title: string,
  values: readonly number[],
  { log: wanted, zero, text = short }: Wishes,
): Scale {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const log = least > 0 && (wanted ?? most / least > LOG_BEYOND);
  const floor = zero ? Math.min(0, least) : least;
  const room = log
    ? Math.max((most / least) ** 0.04, 1.01)
    : Math.max((most - floor) * 0.04, Math.abs(most) * 1e-3) || 1;
  const [from, to] = log ? [least / room, most * room] : [zero && floor === 0 ? 0 : floor - room, most + room];
  const ticks = (log ? logTicks : linearTicks)(from, to).map((at) => ({ at, text: text(at) }));
  return { title: log ? `${title}, log scale` : title, log, switchable: least > 0, from, to, ticks };
}

export function timeScale(title: string, ns: readonly number[], wishes: Wishes): Scale {
  const withUnit = (value: number): string => `${plain(value / timeUnit(value)[1])} ${timeUnit(value)[0]}`;
  const scale = scaleOver(title, ns, { ...wishes, text: withUnit });
  if (scale.log) return scale;
  const [unit, size] = timeUnit(scale.to);
  return {
    ...scale,
    title: `${title} (${unit})`,
    ticks: scale.ticks.map(({ at }) => ({ at, text: plain(at / size) })),
  };
}

/** Its ticks are at the values themselves, where those are evenly spread. */
export function argumentScale(title: string, values: readonly number[], log: boolean | undefined): Scale {
  const scale = scaleOver(title, values, { log });
  const own = thinned([...new Set(values)].sort((a, b) => a - b));
  const place = scale.log ? Math.log : Number;
  const nearest = Math.min(...own.slice(1).map((at, before) => place(at) - place(own[before] as number)));
  const crowded = nearest < (place(scale.to) - place(scale.from)) / 10;
  return crowded ? scale : { ...scale, ticks: own.map((at) => ({ at, text: short(at) })) };
}

export function rowScale(rows: number): Scale {
  return { title: "", log: false, switchable: false, from: rows - 0.65, to: -0.65, ticks: [] };
}
