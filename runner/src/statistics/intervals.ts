export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const TAIL = 0.025;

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

/** Student's 95% interval for the mean of a few values. */
export function meanInterval(values: readonly number[]): Estimate {
  const count = values.length;
  const value = values.reduce((sum, each) => sum + each, 0) / count;
  const t = STUDENT_T[Math.min(count - 2, STUDENT_T.length - 1)];
  if (t === undefined) return { value, low: value, high: value };
  const variance = values.reduce((sum, each) => sum + (each - value) ** 2, 0) / (count - 1);
  const reach = t * Math.sqrt(variance / count);
  return { value, low: value - reach, high: value + reach };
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
