// Decides whether short loops measure the same thing as a long one.
import { mean, standardDeviation, studentT } from "./intervals";

/** Smaller differences than these are not worth the time that further long loops take. */
const MIN_RATIO_DIFFERENCE = 0.02;
/** A benchmark's own time drifts with the machine, which its ratio to another does not. */
const MIN_TIME_DIFFERENCE = 0.1;
/** Takes a 95% interval to about 99%, as a set of benchmarks is tested in several ways. */
const WIDENING_FACTOR = 1.4;

/** Whether the first logarithm lies outside the prediction interval of the others. */
function firstIsOutlier([first, ...others]: readonly number[], minDifference: number): boolean {
  if (first === undefined || others.length < 2) return false;
  const count = others.length;
  const halfWidth = WIDENING_FACTOR * studentT(count) * standardDeviation(others) * Math.sqrt(1 + 1 / count);
  return Math.abs(first - mean(others)) > Math.max(halfWidth, Math.log(1 + minDifference));
}

/**
 * Each benchmark has its time per operation in each round, of which the first had long loops. Short loops miss a cost
 * that is rarer than they are long, keep a container small, and weigh a cost that is paid only once too heavily.
 */
export function lengthMatters(benchmarks: readonly (readonly number[])[]): boolean {
  const logsByBenchmark = benchmarks.map((times) => times.map(Math.log));
  const [reference = []] = logsByBenchmark;
  return logsByBenchmark.some((logTimes) => {
    const logRatios = logTimes.slice(0, reference.length).map((log, round) => log - (reference[round] as number));
    return firstIsOutlier(logTimes, MIN_TIME_DIFFERENCE) || firstIsOutlier(logRatios, MIN_RATIO_DIFFERENCE);
  });
}
