import { speedupChart, spreadChart, timesChart } from "./benchmarks";
import type { Chart } from "./model";
import type { ChartData, ChartOptions } from "./options";
import { histogramChart, percentileChart, plotChart } from "./reports";
import { benchmarkTable, histogramTable, percentileTable, plotTable, sampleTable, type Table } from "./tables";

/** One way to look at a result: a chart, and the same numbers as a table. */
export interface View {
  id: string;
  title: string;
  chart(options: ChartOptions): Chart | undefined;
  table(): Table;
}

/** The views that the result has something for, the most telling first. */
export function viewsOf(result: ChartData): View[] {
  const { benchmarks, comparisons, latencies, plots } = result;
  // Only a benchmark's tail has a clock of ours.
  const percentilesTitle = result.clockNs === undefined ? "Percentiles" : "Tail";
  const view = (
    id: string,
    title: string,
    chart: (result: ChartData, options: ChartOptions) => Chart | undefined,
    table: (result: ChartData) => Table,
  ): View => ({ id, title, chart: (options) => chart(result, options), table: () => table(result) });
  return [
    latencies.length > 0 && view("percentiles", percentilesTitle, percentileChart, percentileTable),
    latencies.length > 0 && view("histogram", "Histogram", histogramChart, histogramTable),
    ...plots.map((plot, at) =>
      view(
        `plot-${at + 1}`,
        plot.title,
        (_, options) => plotChart(plot, options),
        () => plotTable(plot),
      ),
    ),
    benchmarks.some(({ ns }) => ns !== null) && view("times", "Times", timesChart, benchmarkTable),
    comparisons.some(({ speedup }) => speedup !== null) && view("speedup", "Speed-up", speedupChart, benchmarkTable),
    benchmarks.some(({ samples }) => samples.length > 0) && view("spread", "Spread", spreadChart, sampleTable),
  ].filter((each) => each !== false);
}
