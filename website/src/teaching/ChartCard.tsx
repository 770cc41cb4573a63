// A card with a chart, and the chart's numbers as a table that can be unfolded.
import type { Chart } from "@runner/charts/model";
import { type ReactNode, useMemo } from "react";
import { NumbersTable } from "../chart/NumbersTable";
import { Plot } from "../chart/Plot";
import styles from "./Teaching.module.css";

/** The first row of `numbers` has the headings. */
export function ChartCard({ title, chart, numbers }: { title: string; chart: Chart; numbers: string[][] }): ReactNode {
  // Plotly draws again for each new object, so the object is kept for as long as its content stays the same.
  const json = JSON.stringify(chart);
  const stableChart = useMemo(() => JSON.parse(json) as Chart, [json]);
  return (
    <section className={styles.card} aria-label={title}>
      <h3>{title}</h3>
      <Plot chart={stableChart} interactive />
      <details>
        <summary>Numbers</summary>
        <NumbersTable cells={numbers} />
      </details>
    </section>
  );
}
