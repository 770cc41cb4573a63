// Means and quantiles, and the 95% intervals of a time and of a speed-up. See docs/measuring.md.

export interface Interval {
  low: number;
  high: number;
}

export interface Estimate extends Interval {
  value: number;
}

/** What one process measured: a time per operation, and how many operations that is over. */
export interface ProcessTime {
  ns: number;
  operations: number;
}

/** The times of two processes that took turns. */
export type ProcessPair = [baseline: ProcessTime, variant: ProcessTime];

const SIGNIFICANT_DIGITS = 5;

/** An interval this wide already says that nothing is known, and a wider one could overflow. */
const WIDEST_FACTOR = 1e6;

/** The 97.5th percentile of Student's t, by degrees of freedom from 1. Past the table, the last is on the safe side. */
const STUDENT_T = [
  12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.306, 2.2622, 2.2281, 2.201, 2.1788, 2.1604, 2.1448, 2.1314,
];

/** Rounds a figure to the digits that a result keeps. */
export function significant(value: number): number {
  return Number(value.toPrecision(SIGNIFICANT_DIGITS));
}

export function sumBy<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

function sum(values: readonly number[]): number {
  return sumBy(values, (value) => value);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function standardDeviation(values: readonly number[]): number {
  const average = mean(values);
  return Math.sqrt(sumBy(values, (value) => (value - average) ** 2) / (values.length - 1));
}

/** Interpolates between the two nearest values. `share` is from 0 to 1. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)] ?? NaN;
  const above = sorted[Math.ceil(position)] ?? NaN;
  return below + (above - below) * (position % 1);
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** The half-width of a 95% interval in standard errors, when those are estimated from `count` values. */
export function studentT(count: number): number {
  const degreesOfFreedom = Math.min(count - 1, STUDENT_T.length);
  return STUDENT_T[degreesOfFreedom - 1] ?? NaN;
}

/** Student's 95% interval for the mean of a few values. */
export function meanInterval(values: readonly number[]): Estimate {
  const value = mean(values);
  if (values.length < 2) return { value, low: value, high: value };
  const halfWidth = (studentT(values.length) * standardDeviation(values)) / Math.sqrt(values.length);
  return { value, low: value - halfWidth, high: value + halfWidth };
}

/**
 * Student's 95% interval around a figure to which each process contributed by its share of the time. A long loop is taken
 * to be no more certain than a short one, as it has just one code placement too. The interval is taken on logarithms,
 * so that a ratio and its inverse get mirrored intervals.
 */
function weightedInterval(value: number, processValues: readonly number[], processTimes: readonly number[]): Estimate {
  if (processValues.length < 2) return { value, low: value, high: value };
  const totalTime = sum(processTimes);
  const squaredShares = sumBy(processTimes, (time) => (time / totalTime) ** 2);
  const logSpread = standardDeviation(processValues.map(Math.log));
  const halfWidth = studentT(processValues.length) * logSpread * Math.sqrt(squaredShares);
  const factor = Math.min(Math.exp(halfWidth), WIDEST_FACTOR);
  return { value, low: value / factor, high: value * factor };
}

/** All of the time, divided by all of the operations. Nothing is left out for being large. */
export function estimateTime(processes: readonly ProcessTime[]): Estimate {
  const timesPerOperation = processes.map(({ ns }) => ns);
  const totalTimes = processes.map(({ ns, operations }) => ns * operations);
  const value = sum(totalTimes) / sumBy(processes, ({ operations }) => operations);
  return weightedInterval(value, timesPerOperation, totalTimes);
}

/** The ratio of two such totals. A pair has the same weight on both sides, so that drift which it met cancels. */
export function estimateSpeedup(pairs: readonly ProcessPair[]): Estimate {
  const weighted = pairs.map(([baseline, variant]) => {
    const weight = Math.sqrt(baseline.operations * variant.operations);
    return { baseline: weight * baseline.ns, variant: weight * variant.ns };
  });
  const value = sumBy(weighted, ({ baseline }) => baseline) / sumBy(weighted, ({ variant }) => variant);
  const ratios = weighted.map(({ baseline, variant }) => baseline / variant);
  const pairTimes = weighted.map(({ baseline, variant }) => Math.sqrt(baseline * variant));
  return weightedInterval(value, ratios, pairTimes);
}
