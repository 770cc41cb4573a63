// The charts that a learner can choose between for one result.
import type { BenchResult } from "@runner/protocol/results";

export interface ChartChoice {
  id: string;
  title: string;
}

export const TAIL_CHART = { id: "percentiles", title: "Tail" } as const;

/** Whether that chart is of the times of single operations, and not of their mean. */
export function showsLatencies(chartId: string | undefined): boolean {
  return chartId === TAIL_CHART.id || chartId === "histogram";
}

/** With `offersTail`, the Tail is a choice even though it has not been measured. */
export function chartChoices(result: BenchResult, available: ChartChoice[], offersTail: boolean): ChartChoice[] {
  const choices = offersTail ? [...available, TAIL_CHART] : available;
  const isTailOfBenchmarks = result.clockNs !== undefined;
  if (!isTailOfBenchmarks) return choices;
  // The Tail button stays at the end, where it was before the tail was measured.
  const ofMeans = choices.filter(({ id }) => !showsLatencies(id));
  const ofLatencies = choices.filter(({ id }) => showsLatencies(id));
  return [...ofMeans, ...ofLatencies];
}
