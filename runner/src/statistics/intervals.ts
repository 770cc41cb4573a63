export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** An interval this wide already says that nothing is known, and a wider one could overflow. */
const WIDEST_FACTOR = 1e6;

/** The 97.5th percentile of Student's t, by degrees of freedom from 1. Past the table, the last is on the safe side. */
const STUDENT_T = [
  12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.306, 2.2622, 2.2281, 2.201, 2.1788, 2.1604, 2.1448, 2.1314,
];

export const significant = (value: number): number => Number(value.toPrecision(5));

const ascending = (values: readonly number[]): number[] => [...values].sort((a, b) => a - b);

/** Interpolates between the two nearest values. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = ascending(values);
  const place = (sorted.length - 1) * share;
  const [below = NaN, above = NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** How many standard errors a 95% interval reaches, when they are estimated from that many values. */
export function studentT(count: number): number {
  return STUDENT_T[Math.min(count - 2, STUDENT_T.length - 1)] ?? NaN;
}

const sum = (values: readonly number[]): number => values.reduce((total, each) => total + each, 0);

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function standardDeviation(values: readonly number[]): number {
  const middle = mean(values);
  return Math.sqrt(sum(values.map((each) => (each - middle) ** 2)) / (values.length - 1));
}

/** Student's 95% interval for the mean of a few values. */
export function meanInterval(values: readonly number[]): Estimate {
  const value = mean(values);
  if (values.length < 2) return { value, low: value, high: value };
  const reach = (studentT(values.length) * standardDeviation(values)) / Math.sqrt(values.length);
  return { value, low: value - reach, high: value + reach };
}

/** What one process measured: a time per operation, and how many operations that is over. */
export interface ProcessTime {
  ns: number;
  operations: number;
}

/**
 * Student's 95% interval around a total to which each process contributed its share of the time. A long loop is taken
 * to be no more certain than a short one, as it has just one code placement too. The interval is taken on logarithms,
 * so that a ratio and its inverse get mirrored intervals.
 */
function aroundTotal(value: number, ofEach: readonly number[], times: readonly number[]): Estimate {
  if (ofEach.length < 2) return { value, low: value, high: value };
  const total = sum(times);
  const squaredShares = sum(times.map((time) => (time / total) ** 2));
  const reach = studentT(ofEach.length) * standardDeviation(ofEach.map(Math.log)) * Math.sqrt(squaredShares);
  const factor = Math.min(Math.exp(reach), WIDEST_FACTOR);
  return { value, low: value / factor, high: value * factor };
}

/** All of the time, divided by all of the operations. Nothing is left out for being large. */
export function estimateTime(processes: readonly ProcessTime[]): Estimate {
  const times = processes.map(({ ns, operations }) => ns * operations);
  const value = sum(times) / sum(processes.map(({ operations }) => operations));
  return aroundTotal(
    value,
    processes.map(({ ns }) => ns),
    times,
  );
}

/** The ratio of two such totals. A pair has the same weight on both sides, so that drift which it met cancels. */
export function estimateSpeedup(pairs: readonly [baseline: ProcessTime, variant: ProcessTime][]): Estimate {
  const weighted = pairs.map(([baseline, variant]) => {
    const weight = Math.sqrt(baseline.operations * variant.operations);
    return { baseline: weight * baseline.ns, variant: weight * variant.ns };
  });
  const value = sum(weighted.map(({ baseline }) => baseline)) / sum(weighted.map(({ variant }) => variant));
  const ratios = weighted.map(({ baseline, variant }) => baseline / variant);
  return aroundTotal(
    value,
    ratios,
    weighted.map(({ baseline, variant }) => Math.sqrt(baseline * variant)),
  );
}
