import type { Chart } from "@runner/charts/model";
import { type ReactNode, useMemo } from "react";
import { Plot } from "../chart/Plot";
import { NumbersTable } from "../chart/NumbersTable";
import styles from "./Teaching.module.css";

/** The first row of `numbers` has the headings. */
export function ChartCard({ title, chart, numbers }: { title: string; chart: Chart; numbers: string[][] }): ReactNode {
  // Plotly draws again for each new object.
  const text = JSON.stringify(chart);
  const steady = useMemo(() => JSON.parse(text) as Chart, [text]);
  return (
    <section className={styles.card} aria-label={title}>
      <h3>{title}</h3>
      <Plot chart={steady} interactive />
      <details>
        <summary>Numbers</summary>
        <NumbersTable cells={numbers} />
      </details>
    </section>
  );
}
