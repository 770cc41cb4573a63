import type { Latency, Plot } from "../protocol/reports";
import { formatCount, formatTime, formatTimeRange } from "../protocol/wording";
import { significant } from "../statistics/intervals";
import { nsAt } from "../statistics/latency";
import { bandedLine, type Chart, rectangle, type Segment, type Series, slotsOf, whisker } from "./model";
import type { ChartData, ChartOptions } from "./options";
import { argumentScale, rowScale, scaleOver, timeScale } from "./scales";

/** A log axis has no place for a time of zero, which a coarse clock can give. */
const drawable = (ns: number): number => Math.max(ns, 0.5);
const slotAmong = (all: readonly { name: string }[], name: string): number =>
  slotsOf(all.map((each) => each.name)).get(name) ?? 0;

/** With more lines than this, only the quickest and the slowest get their floors drawn. The others' lie between. */
const MOST_FLOORS = 3;

/** The baseline has the same colour as in the chart of the times. */
function latencySlots({ latencies, tails = [] }: ChartData): Map<string, number> {
  const names = latencies.map(({ name }) => name);
  return slotsOf(names, tails[0]?.baseline);
}

function withFloorsDrawn(latencies: readonly Latency[]): Latency[] {
  if (latencies.length <= MOST_FLOORS) return [...latencies];
  const byMedian = [...latencies].sort((a, b) => (nsAt(a, 50) ?? 0) - (nsAt(b, 50) ?? 0));
  return [...byMedian.slice(0, 1), ...byMedian.slice(-1)];
}

/** Each further nine takes the same width, so that the tail has most of the chart. */
export function percentileChart(result: ChartData, { logY = true }: ChartOptions): Chart | undefined {
  const { latencies } = result;
  if (latencies.length === 0) return undefined;
  const oneIn = (percentile: number): number => 100 / (100 - percentile);
  const slots = latencySlots(result);
  const floored = withFloorsDrawn(latencies);
  const series = latencies.map((latency): Series => {
    const { name, percentiles } = latency;
    const points = percentiles.map(({ percentile, ns, low, high }) => ({
      x: oneIn(percentile),
      y: drawable(ns),
      low: drawable(low),
      high: drawable(high),
      text: `${name}, p${percentile}\n${formatTime(ns)} (runs gave ${formatTimeRange(low, high)})`,
    }));
    const line = bandedLine(name, slots.get(name) ?? 0, points);
    if (!latency.floor || !floored.includes(latency)) return line;
    const floor = latency.floor.map(({ percentile, ns }) => ({
      x: oneIn(percentile),
      y: drawable(ns),
      text: `Noise floor for ${name}, p${percentile}\n${formatTime(ns)}`,
    }));
    return { ...line, floor, tips: [...floor.slice(1), ...line.tips] };
  });
  const ticks = [50, 90, 99, 99.9, 99.99].map((percentile) => ({ at: oneIn(percentile), text: `p${percentile}` }));
  const clock = result.clockNs === undefined ? "" : ` Includes ${formatTime(result.clockNs)} for the clock.`;
  const times = series.flatMap(({ areas = [], floor = [] }) => [...areas.flat(), ...floor].map(({ y }) => y));
  return {
    x: { title: "Percentile", log: true, switchable: false, from: 0.8, to: 12_500, ticks },
    y: timeScale("Latency", times, { log: logY, zero: true }),
    series,
    caption: `Lower is faster. Bands span the runs.${clock}`,
  };
}

export function histogramChart(result: ChartData, { logX = true, logY = true }: ChartOptions): Chart | undefined {
  const { latencies } = result;
  if (latencies.length === 0) return undefined;
  const slots = latencySlots(result);
  const bins = latencies.flatMap((latency) => latency.bins);
  const y = scaleOver("Values recorded", [0.5, ...bins.map(({ count }) => count || 1)], { log: logY, zero: true });
  const series = latencies.map(({ name, bins: own }): Series => {
    const steps = own.flatMap(({ fromNs, toNs, count }) =>
      [fromNs, toNs].map((ns) => ({ x: drawable(ns), y: count || y.from })),
    );
    const line = [{ x: steps[0]?.x ?? 1, y: y.from }, ...steps, { x: steps.at(-1)?.x ?? 1, y: y.from }];
    const tips = own
      .filter(({ count }) => count > 0)
      .map(({ fromNs, toNs, count }) => ({
        x: Math.sqrt(drawable(fromNs) * toNs),
        y: count,
        text: `${name}\n${count} from ${formatTimeRange(fromNs, toNs)}`,
      }));
    return { name, slot: slots.get(name) ?? 0, line, areas: [line], tips };
  });
  const x = timeScale(
    "Latency",
    bins.flatMap(({ fromNs, toNs }) => [drawable(fromNs), toNs]),
    { log: logX },
  );
  return { x, y, series, caption: "Each bin is a fixed factor wider than the last." };
}

function barChart({ y: unit, series, bars }: Plot, { logX = false }: ChartOptions): Chart {
  const budget = bars?.budget ?? undefined;
  const values = series.flatMap(({ name, points }) => points.map((point) => ({ name, ...point })));
  const ends = values.flatMap(({ low, high }) => [low, high]);
  const x = scaleOver(unit, [...ends, budget ?? ends[0] ?? 0], { log: logX, zero: true });
  const y = rowScale(values.length);
  const rule = (at: number): Segment => [
    { x: at, y: y.from },
    { x: at, y: y.to },
  ];
  return {
    x,
    y,
    rows: values.map(({ name, y: value }) => `${name}: ${formatCount(value)}`),
    series: values.map(({ name, y: value, low, high }, row) => ({
      name,
      slot: value > (budget ?? Infinity) ? 0 : 1,
      strokes: whisker(low, high, row),
      ...(x.log ? { markers: [{ x: value, y: row }] } : { bars: [rectangle(0, value, row, 0.19)] }),
      tips: [{ x: value, y: row, text: `${name}\n${significant(value)}` }],
    })),
    ...(budget !== undefined && { rule: rule(budget) }),
    caption: `${budget === undefined ? "" : `The dotted line is the budget of ${budget}. `}Medians, with whiskers over the whole range.`,
  };
}

export function plotChart(plot: Plot, options: ChartOptions): Chart {
  if (plot.bars) return barChart(plot, options);
  const { logX, logY } = options;
  const all = plot.series.flatMap(({ points }) => points);
  return {
    x: argumentScale(
      plot.x,
      all.map(({ x }) => x),
      logX,
    ),
    y: scaleOver(
      plot.y,
      all.flatMap(({ low, high }) => [low, high]),
      { log: logY, zero: true },
    ),
    series: plot.series.map(({ name, marks, points }) => {
      const slot = slotAmong(plot.series, name);
      const tips = points.map((point) => ({ ...point, text: `${name}\n${significant(point.y)} at ${point.x}` }));
      return marks ? { name, slot, markers: points, tips } : bandedLine(name, slot, tips);
    }),
    caption: all.every(({ low, high }) => low === high)
      ? "What the program reported, which was the same in every run."
      : "Medians of what the program reported. Bands span its values.",
  };
}
