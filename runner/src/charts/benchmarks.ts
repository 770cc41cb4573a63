import type { Benchmark } from "../protocol/results";
import { formatComparison, formatTime, formatTimeRange } from "../protocol/wording";
import { labelOf } from "../statistics/builds";
import { densityOf } from "../statistics/density";
import { quantile } from "../statistics/intervals";
import { sweepOf } from "../statistics/sweeps";
import {
  bandedLine,
  type Chart,
  type Estimated,
  type Point,
  rectangle,
  type Series,
  slotsOf,
  upright,
  whisker,
} from "./model";
import type { ChartData, ChartOptions } from "./options";
import { byArguments } from "./textTables";
import { argumentScale, rowScale, scaleOver, timeScale } from "./scales";

interface Value {
  row: Benchmark;
  y: number;
  low: number;
  high: number;
  text: string;
}

const MOST_DOTS = 3000;
const ends = (values: Value[]): number[] => values.flatMap(({ low, high }) => [low, high]);

function timesOf({ benchmarks }: ChartData): Value[] {
  return byArguments(benchmarks).flatMap((row) => {
    const { ns, low, high } = row;
    if (ns === null || low === null || high === null) return [];
    return [{ row, y: ns, low, high, text: `${formatTime(ns)} (${formatTimeRange(low, high)})` }];
  });
}

/** Colours by `keyOf`, over all of the rows, so that each keeps its colour from one chart to the next. */
function colouring(
  { benchmarks, comparisons }: ChartData,
  keyOf: (row: Benchmark) => string,
): (row: Benchmark) => number {
  const baseline = benchmarks.find(({ name }) => name === comparisons[0]?.baseline);
  const slots = slotsOf(benchmarks.map(keyOf), baseline && keyOf(baseline));
  return (row) => slots.get(keyOf(row)) ?? 0;
}

type Drawn = Omit<Series, "name" | "slot" | "tips">;

function asRows(
  result: ChartData,
  values: Value[],
  draw: (value: Value, y: number) => Drawn,
): Pick<Chart, "y" | "rows" | "series"> {
  const listed = sweepOf(result.benchmarks) ? [] : result.benchmarks;
  const slotOf = colouring(result, ({ family }) => (listed.length > 0 && labelOf(family)) || family);
  return {
    y: rowScale(values.length),
    rows: values.map(({ row, text }) => `${row.name}: ${text}`),
    series: values.map((value, y) => ({
      name: value.row.name,
      slot: slotOf(value.row),
      tips: [{ x: value.y, y, text: `${value.row.name}\n${value.text}` }],
      ...draw(value, y),
    })),
  };
}

function asLines(
  result: ChartData,
  values: Value[],
  { axes, logX }: ChartOptions,
): Pick<Chart, "x" | "series" | "crossings"> | undefined {
  const sweep = sweepOf(result.benchmarks);
  if (!sweep) return undefined;
  const placeOf = ({ name }: Benchmark): { x: number; series: string } =>
    sweep.places.get(name) ?? { x: NaN, series: "" };
  const slotOf = colouring(result, (row) => placeOf(row).series);
  const lines = new Map<string, { slot: number; points: Estimated[] }>();
  for (const { row, y, low, high, text } of values) {
    const { x, series } = placeOf(row);
    if (!lines.has(series)) lines.set(series, { slot: slotOf(row), points: [] });
    lines.get(series)?.points.push({ x, y, low, high, text: `${row.name}\n${text}` });
  }
  const swept = result.benchmarks.map((row) => placeOf(row).x);
  return {
    x: argumentScale(axes?.x ?? sweep.argument ?? "Argument", swept, logX ?? (axes?.logX || undefined)),
    series: [...lines].map(([name, { slot, points }]) => bandedLine(name, slot, points)),
    crossings: [
      ...new Map(result.crossovers.map(({ from, to }) => [`${from} ${to}`, [from, to] as [number, number]])).values(),
    ],
  };
}

export function timesChart(result: ChartData, options: ChartOptions): Chart | undefined {
  const values = timesOf(result);
  if (values.length === 0) return undefined;
  const title = options.axes?.y ?? "Time per operation";
  const lines = asLines(result, values, options);
  if (lines) {
    const y = timeScale(title, ends(values), { log: options.logY, zero: true });
    return { ...lines, y, caption: "Lower is faster. Bands are 95% intervals." };
  }
  const x = timeScale(title, ends(values), { log: options.logX ?? options.axes?.logX ?? false, zero: true });
  // On a log scale a bar's length would mean nothing.
  const draw = ({ y: ns, low, high }: Value, y: number): Drawn => ({
    strokes: whisker(low, high, y),
    ...(x.log ? { markers: [{ x: ns, y }] } : { bars: [rectangle(0, ns, y, 0.19)] }),
  });
  return { x, ...asRows(result, values, draw), caption: "Less is faster. Whiskers are 95% intervals." };
}

export function speedupChart(result: ChartData, options: ChartOptions): Chart | undefined {
  const values = result.comparisons.flatMap((comparison): Value[] => {
    const { speedup, low, high, variant } = comparison;
    const row = result.benchmarks.find(({ name }) => name === variant);
    return row && speedup !== null && low !== null && high !== null
      ? [{ row, y: speedup, low, high, text: formatComparison(comparison) }]
      : [];
  });
  if (values.length === 0) return undefined;
  const lines = asLines(result, values, options);
  const scale = scaleOver("Speed-up", [0.95, 1.05, ...ends(values)], {
    log: lines ? options.logY : options.logX,
    text: (factor) => `${Number(factor.toPrecision(4))}x`,
  });
  if (lines) {
    const rule: Chart["rule"] = [
      { x: lines.x.from, y: 1 },
      { x: lines.x.to, y: 1 },
    ];
    return { ...lines, y: scale, rule, caption: "Above the dotted line is faster. Bands are 95% intervals." };
  }
  const rows = asRows(result, values, ({ y: x, low, high }, y) => ({
    strokes: whisker(low, high, y),
    markers: [{ x, y }],
  }));
  const rule: Chart["rule"] = [
    { x: 1, y: rows.y.from },
    { x: 1, y: rows.y.to },
  ];
  return { ...rows, x: scale, rule, caption: "Right of the dotted line is faster. Whiskers are 95% intervals." };
}

/** A violin of each row's rounds, with their quartiles, over the rounds themselves. */
export function spreadChart(result: ChartData, { axes, logX }: ChartOptions): Chart | undefined {
  const samplesOf = ({ samples }: Benchmark): number[] => samples.flatMap(({ ns }) => ns);
  const values = timesOf(result)
    .filter(({ row }) => row.samples.length > 0)
    .map((value) => ({ ...value, text: `${value.row.rounds} rounds` }));
  if (values.length === 0) return undefined;
  const all = values.flatMap(({ row }) => samplesOf(row));
  const every = Math.ceil(all.length / MOST_DOTS);
  const x = timeScale(axes?.y ?? "Time per operation", all, { log: logX });
  const [place, back] = x.log ? [Math.log, Math.exp] : [Number, Number];
  const draw = ({ row, y: time }: Value, y: number): Drawn => {
    const ns = samplesOf(row);
    const shape = densityOf(ns.map((each) => place(each)));
    const edge = (side: number): Point[] => shape.map(({ at, density }) => ({ x: back(at), y: y + side * density }));
    return {
      areas: [[...edge(-0.28), ...edge(0.28).reverse()]],
      strokes: [...whisker(quantile(ns, 0.25), quantile(ns, 0.75), y), upright(time, y, 0.24)],
      // From top to bottom in the order taken, so that drift and unlike processes show.
      dots: ns.map((x, at) => ({ x, y: y + 0.2 * ((at + 0.5) / ns.length - 0.5) })).filter((_, at) => at % every === 0),
    };
  };
  return {
    x,
    ...asRows(result, values, draw),
    caption: "A dot is a round, and a violin is widest where they crowd. Lines mark the mean and the middle half.",
  };
}
