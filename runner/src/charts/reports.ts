// The charts of a result's latencies, and of the plots that a program reports.
import type { Latency, Plot } from "../protocol/reports";
import { formatCount, formatTime, formatTimeRange } from "../protocol/wording/numbers";
import { significant } from "../statistics/intervals";
import { nsAt } from "../statistics/latency";
import { bandedLine, barWithWhisker, type Chart, type Scale, type Series, slotsOf, verticalRule } from "./model";
import type { ChartData, ChartOptions } from "./options";
import { argumentScale, rowScale, scaleOver, timeScale } from "./scales";
import { SHOWN_PERCENTILES } from "./textTables";

/** A log axis has no place for a time of zero, which a coarse clock can give. */
const aboveZero = (ns: number): number => Math.max(ns, 0.5);

/** With more lines than this, only the quickest and the slowest get their floors drawn. The others lie between. */
const MOST_FLOORS = 3;

/** The baseline has the same colour as in the chart of the times. */
function latencySlots({ latencies, tails = [] }: ChartData): Map<string, number> {
  const names = latencies.map(({ name }) => name);
  return slotsOf(names, tails[0]?.baseline);
}

function latenciesWithFloorShown(latencies: readonly Latency[]): readonly Latency[] {
  if (latencies.length <= MOST_FLOORS) return latencies;
  const byMedian = [...latencies].sort((a, b) => (nsAt(a, 50) ?? 0) - (nsAt(b, 50) ?? 0));
  return [...byMedian.slice(0, 1), ...byMedian.slice(-1)];
}

/** A percentile as the x of a chart: one value in 100 is above p99, and one in 1,000 is above p99.9. */
const oneIn = (percentile: number): number => 100 / (100 - percentile);

function percentileSeries({ name, percentiles, floor }: Latency, slot: number, showFloor: boolean): Series {
  const points = percentiles.map(({ percentile, ns, low, high }) => ({
    x: oneIn(percentile),
    y: aboveZero(ns),
    low: aboveZero(low),
    high: aboveZero(high),
    text: `${name}, p${percentile}\n${formatTime(ns)} (runs gave ${formatTimeRange(low, high)})`,
  }));
  const line = bandedLine(name, slot, points);
  if (!floor || !showFloor) return line;
  const floorPoints = floor.map(({ percentile, ns }) => ({
    x: oneIn(percentile),
    y: aboveZero(ns),
    text: `Noise floor for ${name}, p${percentile}\n${formatTime(ns)}`,
  }));
  return { ...line, floor: floorPoints, tips: [...floorPoints.slice(1), ...line.tips] };
}

/** Each further nine takes the same width, so that the tail has most of the chart. */
export function percentileChart(result: ChartData, { logY = true }: ChartOptions): Chart | undefined {
  const { latencies } = result;
  if (latencies.length === 0) return undefined;
  const slots = latencySlots(result);
  const withFloor = latenciesWithFloorShown(latencies);
  const series = latencies.map((latency) =>
    percentileSeries(latency, slots.get(latency.name) ?? 0, withFloor.includes(latency)),
  );
  const ticks = SHOWN_PERCENTILES.map((percentile) => ({ at: oneIn(percentile), text: `p${percentile}` }));
  const clockNote = result.clockNs === undefined ? "" : ` Includes ${formatTime(result.clockNs)} for the clock.`;
  const points = series.flatMap(({ areas = [], floor = [] }) => [...areas.flat(), ...floor]);
  const times = points.map(({ y }) => y);
  return {
    // From a little before p0 to a little after p99.99.
    x: { title: "Percentile", log: true, switchable: false, from: 0.8, to: 12_500, ticks },
    y: timeScale("Latency", times, { log: logY, zero: true }),
    series,
    caption: `Lower is faster. Bands span the runs.${clockNote}`,
  };
}

/** An outline that steps from bin to bin. An empty bin lies on the axis, as a log scale has no zero. */
function histogramSeries({ name, bins }: Latency, slot: number, yScale: Scale): Series {
  const bottom = yScale.from;
  const steps = bins.flatMap(({ fromNs, toNs, count }) => [
    { x: aboveZero(fromNs), y: count || bottom },
    { x: aboveZero(toNs), y: count || bottom },
  ]);
  const outline = [{ x: steps[0]?.x ?? 1, y: bottom }, ...steps, { x: steps.at(-1)?.x ?? 1, y: bottom }];
  const tips = bins
    .filter(({ count }) => count > 0)
    .map(({ fromNs, toNs, count }) => ({
      // The middle of the bin, on a log scale.
      x: Math.sqrt(aboveZero(fromNs) * toNs),
      y: count,
      text: `${name}\n${count} from ${formatTimeRange(fromNs, toNs)}`,
    }));
  return { name, slot, line: outline, areas: [outline], tips };
}

export function histogramChart(result: ChartData, { logX = true, logY = true }: ChartOptions): Chart | undefined {
  const { latencies } = result;
  if (latencies.length === 0) return undefined;
  const slots = latencySlots(result);
  const bins = latencies.flatMap((latency) => latency.bins);
  const binEdges = bins.flatMap(({ fromNs, toNs }) => [aboveZero(fromNs), toNs]);
  const counts = bins.map(({ count }) => count || 1);
  const x = timeScale("Latency", binEdges, { log: logX });
  // The axis starts below 1, so that a bin with one value has some height.
  const y = scaleOver("Values recorded", [0.5, ...counts], { log: logY, zero: true });
  const series = latencies.map((latency) => histogramSeries(latency, slots.get(latency.name) ?? 0, y));
  return { x, y, series, caption: "Each bin is a fixed factor wider than the last." };
}

function barChart(plot: Plot, { logX = false }: ChartOptions): Chart {
  const budget = plot.bars?.budget ?? undefined;
  const bars = plot.series.flatMap(({ name, points }) =>
    points.map(({ y, low, high }) => ({ name, value: y, low, high })),
  );
  const ends = bars.flatMap(({ low, high }) => [low, high]);
  const x = scaleOver(plot.y, [...ends, budget ?? ends[0] ?? 0], { log: logX, zero: true });
  const y = rowScale(bars.length);
  const isOverBudget = (value: number): boolean => budget !== undefined && value > budget;
  const chart: Chart = {
    x,
    y,
    rows: bars.map(({ name, value }) => `${name}: ${formatCount(value)}`),
    series: bars.map((bar, row) => ({
      name: bar.name,
      slot: isOverBudget(bar.value) ? 0 : 1,
      ...barWithWhisker(x, bar, row),
      tips: [{ x: bar.value, y: row, text: `${bar.name}\n${significant(bar.value)}` }],
    })),
    caption: "Medians, with whiskers over the whole range.",
  };
  if (budget === undefined) return chart;
  const caption = `The dotted line is the budget of ${budget}. ${chart.caption}`;
  return { ...chart, rule: verticalRule(budget, y), caption };
}

function lineChart(plot: Plot, { logX, logY }: ChartOptions): Chart {
  const allPoints = plot.series.flatMap(({ points }) => points);
  const xs = allPoints.map(({ x }) => x);
  const ends = allPoints.flatMap(({ low, high }) => [low, high]);
  const slots = slotsOf(plot.series.map(({ name }) => name));
  const series = plot.series.map(({ name, marks, points }): Series => {
    const slot = slots.get(name) ?? 0;
    const tips = points.map((point) => ({ ...point, text: `${name}\n${significant(point.y)} at ${point.x}` }));
    return marks ? { name, slot, markers: points, tips } : bandedLine(name, slot, tips);
  });
  const neverVaried = allPoints.every(({ low, high }) => low === high);
  return {
    x: argumentScale(plot.x, xs, logX),
    y: scaleOver(plot.y, ends, { log: logY, zero: true }),
    series,
    caption: neverVaried
      ? "What the program reported, which was the same in every run."
      : "Medians of what the program reported. Bands span its values.",
  };
}

export function plotChart(plot: Plot, options: ChartOptions): Chart {
  return plot.bars ? barChart(plot, options) : lineChart(plot, options);
}
