import { type Chart, rectangle, type Scale, type Series, whisker } from "@runner/charts/model";
import { rowScale, scaleOver } from "@runner/charts/scales";

/** From 0 to `most`, with ticks at whole numbers. */
export function countScale(title: string, most: number): Scale {
  const scale = scaleOver(title, [0, Math.max(most, 1)], { zero: true, log: false });
  return { ...scale, ticks: scale.ticks.filter(({ at }) => Number.isInteger(at)) };
}

export interface Bar {
  label: string;
  value: number;
  slot: number;
  interval?: { low: number; high: number };
  tip: string;
}

export function barChart(x: Scale, bars: Bar[], caption: string): Chart {
  const within = (value: number): number => Math.min(Math.max(value, x.from), x.to);
  const series = bars.map(({ label, value, slot, interval, tip }, row): Series => ({
    name: label,
    slot,
    bars: [rectangle(0, value, row, 0.16)],
    tips: [{ x: value, y: row, text: tip }],
    strokes: interval ? whisker(within(interval.low), within(interval.high), row) : [],
  }));
  return { x, y: rowScale(bars.length), rows: bars.map(({ label }) => label), series, caption };
}

/** How many gave each rating, before and after, side by side. */
export function ratingChart(start: number[], end: number[]): Chart {
  const seriesOf = (name: string, slot: number, counts: number[]): Series => {
    const left = (at: number): number => at + 0.62 + 0.4 * slot;
    return {
      name,
      slot,
      bars: counts.map((count, at) => rectangle(left(at), left(at) + 0.36, count / 2, count / 2)),
      tips: counts.map((y, at) => ({ x: left(at) + 0.18, y, text: `${name}: ${y} gave ${at + 1}` })),
    };
  };
  const ticks = start.map((_, at) => ({ at: at + 1, text: String(at + 1) }));
  return {
    x: { title: "Own rating", log: false, switchable: false, from: 0.4, to: 10.6, ticks },
    y: countScale("Students", Math.max(...start, ...end)),
    series: [seriesOf("Before", 0, start), seriesOf("After", 1, end)],
    caption: "Before is the left bar of each pair.",
  };
}
