export interface Scale {
  title: string;
  log: boolean;
  /** Whether the reader may switch it between linear and logarithmic. */
  switchable: boolean;
  from: number;
  to: number;
  ticks: { at: number; text: string }[];
}

export interface Point {
  x: number;
  y: number;
}

export type Segment = [Point, Point];

/** Shapes of one colour, in the units of the scales. */
export interface Series {
  name: string;
  /** Its colour and marker. 0 is the baseline. */
  slot: number;
  line?: Point[];
  /** A thin dashed line: the noise floor under `line`. */
  floor?: Point[];
  markers?: Point[];
  /** Outlines of pale areas: interval bands, violins, histograms. */
  areas?: Point[][];
  bars?: Point[][];
  /** Drawn in ink: whiskers and medians. */
  strokes?: Segment[];
  dots?: Point[];
  /** What the pointer reveals. */
  tips: (Point & { text: string })[];
}

/** A chart as shapes, so that Plotly, the still picture and a downloaded image all draw the same thing. */
export interface Chart {
  x: Scale;
  y: Scale;
  series: Series[];
  /** Given if the chart is a list, with row N at y = N. Otherwise a legend names the series. */
  rows?: string[];
  /** Stretches of x in which two lines cross. */
  crossings?: [from: number, to: number][];
  /** The line of no change. */
  rule?: Segment;
  caption: string;
}

export const GLYPHS = ["●", "■", "◆", "▲", "▼", "✖", "★", "✚"];
export const FLOOR_LEGEND = "┄ Noise floor";
export const ROW_PX = 42;
/** How far above its row's middle a label is, in rows. */
export const LABEL_RISE = 0.42;

export function marginsOf({ rows }: Chart): { l: number; r: number; t: number; b: number } {
  return { l: rows ? 16 : 70, r: 24, t: 8, b: 46 };
}

/** How far along the scale a value is, from 0 to 1. */
export function fractionOf({ log, from, to }: Scale, value: number): number {
  const along = log ? Math.log : Number;
  return (along(value) - along(from)) / (along(to) - along(from));
}

/** The baseline has the first colour, and the last variant, which is usually the point, the second. */
export function slotsOf(names: readonly string[], baseline?: string): Map<string, number> {
  const distinct = [...new Set(names)];
  const first = distinct.find((name) => name === baseline) ?? distinct[0];
  const variants = distinct.filter((name) => name !== first).reverse();
  return new Map(
    distinct.map((name) => [name, name === first ? 0 : 1 + (variants.indexOf(name) % (GLYPHS.length - 1))]),
  );
}

export function rectangle(left: number, right: number, row: number, reach: number): Point[] {
  return [
    { x: left, y: row - reach },
    { x: right, y: row - reach },
    { x: right, y: row + reach },
    { x: left, y: row + reach },
  ];
}

export function upright(x: number, row: number, reach: number): Segment {
  return [
    { x, y: row - reach },
    { x, y: row + reach },
  ];
}

export function whisker(low: number, high: number, row: number): Segment[] {
  return [
    [
      { x: low, y: row },
      { x: high, y: row },
    ],
    upright(low, row, 0.1),
    upright(high, row, 0.1),
  ];
}

export interface Estimated extends Point {
  low: number;
  high: number;
  text: string;
}

/** A line through the points, in a band from their lows to their highs. */
export function bandedLine(name: string, slot: number, given: readonly Estimated[]): Series {
  const points = [...given].sort((a, b) => a.x - b.x);
  const edge = (side: "low" | "high"): Point[] => points.map((point) => ({ x: point.x, y: point[side] }));
  const band = [...edge("low"), ...edge("high").reverse()];
  const lone = points.length === 1 ? [band as Segment] : [];
  return {
    name,
    slot,
    line: points,
    markers: points.length > 40 ? [] : points,
    areas: [band],
    strokes: lone,
    tips: points,
  };
}
