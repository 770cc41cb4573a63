// What a chart is drawn from: a result's data, and the choices of its author and its reader.
import type { Axes } from "../protocol/experiments";
import type { BenchResult } from "../protocol/results";

/** As much of a result as charts need. The times so far of a running job will do. */
export type ChartData = Pick<
  BenchResult,
  "benchmarks" | "comparisons" | "crossovers" | "latencies" | "tails" | "clockNs" | "plots"
>;

export interface ChartOptions {
  axes?: Partial<Axes>;
  /** The reader's choices. Without one, the axis suits its values. */
  logX?: boolean | undefined;
  logY?: boolean | undefined;
}
