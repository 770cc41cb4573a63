// Builds the charts on an instructor's pages.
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
  /** Which of the series colours it has. */
  slot: number;
  interval?: { low: number; high: number };
  tip: string;
}

/** As a share of its row. */
const HALF_BAR_HEIGHT = 0.16;

/** Horizontal bars, one in each row. */
export function barChart(x: Scale, bars: Bar[], caption: string): Chart {
  const clampToScale = (value: number): number => Math.min(Math.max(value, x.from), x.to);
  const series = bars.map(({ label, value, slot, interval, tip }, row): Series => ({
    name: label,
    slot,
    bars: [rectangle(0, value, row, HALF_BAR_HEIGHT)],
    tips: [{ x: value, y: row, text: tip }],
    strokes: interval ? whisker(clampToScale(interval.low), clampToScale(interval.high), row) : [],
  }));
  return { x, y: rowScale(bars.length), rows: bars.map(({ label }) => label), series, caption };
}

/** The two bars of a rating stand on either side of its tick. Ticks are 1 apart. */
const RATING_BAR = { width: 0.36, offset: 0.2 };

/** `counts` has the number of students who gave each rating, from 1 up. */
function ratingSeries(name: string, slot: number, offset: number, counts: number[]): Series {
  const bars = [];
  const tips = [];
  for (const [index, count] of counts.entries()) {
    const rating = index + 1;
    const middle = rating + offset;
    bars.push(rectangle(middle - RATING_BAR.width / 2, middle + RATING_BAR.width / 2, count / 2, count / 2));
    tips.push({ x: middle, y: count, text: `${name}: ${count} gave ${rating}` });
  }
  return { name, slot, bars, tips };
}

/** How many students gave each rating, before and after, side by side. */
export function ratingChart(start: number[], end: number[]): Chart {
  const ticks = start.map((_, index) => ({ at: index + 1, text: String(index + 1) }));
  return {
    x: { title: "Own rating", log: false, switchable: false, from: 0.4, to: 10.6, ticks },
    y: countScale("Students", Math.max(...start, ...end)),
    series: [ratingSeries("Before", 0, -RATING_BAR.offset, start), ratingSeries("After", 1, RATING_BAR.offset, end)],
    caption: "Before is the left bar of each pair.",
  };
}
