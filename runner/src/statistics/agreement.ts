// Decides whether short loops measure the same thing as a long one.
import { mean, standardDeviation, studentT } from "./intervals";

/** Smaller differences than these are not worth the time that further long loops take. */
const LEAST_IN_A_RATIO = 0.02;
/** A benchmark's own time drifts with the machine, which its ratio to another does not. */
const LEAST_IN_A_TIME = 0.1;
/** Takes a 95% interval to about 99%, as a set of benchmarks is tested in several ways. */
const CAUTION = 1.4;

/** Whether the first value lies outside the range in which the others predict that a further one would. */
function standsOut([first, ...others]: readonly number[], least: number): boolean {
  if (first === undefined || others.length < 2) return false;
  const count = others.length;
  const reach = CAUTION * studentT(count) * standardDeviation(others) * Math.sqrt(1 + 1 / count);
  return Math.abs(first - mean(others)) > Math.max(reach, Math.log(1 + least));
}

/**
 * Each benchmark has its time per operation in each pass, of which the first had long loops. Short loops miss a cost
 * that is rarer than they are long, keep a container small, and weigh a cost that is paid only once too heavily.
 */
export function lengthMatters(benchmarks: readonly (readonly number[])[]): boolean {
  const logs = benchmarks.map((times) => times.map(Math.log));
  const [reference = []] = logs;
  return logs.some((own) => {
    const ratios = own.slice(0, reference.length).map((log, pass) => log - (reference[pass] as number));
    return standsOut(own, LEAST_IN_A_TIME) || standsOut(ratios, LEAST_IN_A_RATIO);
  });
}
