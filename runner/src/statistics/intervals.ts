export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const TAIL = 0.025;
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

/**
 * The sign test's 95% interval for the median, which assumes nothing about the distribution.
 * Under six values no interval reaches 95%, and this gives their whole range.
 */
export function medianInterval(values: readonly number[]): Estimate {
  const sorted = ascending(values);
  const count = sorted.length;
  let dropped = 0;
  let logMass = -count * Math.LN2;
  let tail = Math.exp(logMass);
  for (;;) {
    logMass += Math.log((count - dropped) / (dropped + 1));
    tail += Math.exp(logMass);
    if (!(tail <= TAIL)) break;
    dropped += 1;
  }
  return { value: median(sorted), low: sorted[dropped] ?? NaN, high: sorted[count - 1 - dropped] ?? NaN };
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

/**
 * The median of positive samples taken in several processes. Samples from one process share its code placement and
 * JIT decisions, so they are not independent: the interval also covers Student's interval over the
 * processes' own medians. It works on logarithms, so that a ratio and its inverse get mirrored intervals.
 */
export function estimateAcross(processes: readonly (readonly number[])[]): Estimate {
  const logs = processes.filter((samples) => samples.length > 0).map((samples) => samples.map(Math.log));
  const pooled = medianInterval(logs.flat());
  const medians = logs.map(median);
  const between = meanInterval(medians);
  return {
    value: Math.exp(pooled.value),
    low: Math.exp(Math.min(pooled.low, between.low)),
    high: Math.exp(Math.max(pooled.high, between.high)),
  };
}
