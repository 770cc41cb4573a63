// The chart of a run that is still going, with the times that it has so far.
import { timesChart } from "@runner/charts/benchmarks";
import type { Axes } from "@runner/protocol/experiments";
import type { Benchmark } from "@runner/protocol/results";
import type { ReactNode } from "react";
import { Plot } from "../chart/Plot";
import styles from "./Results.module.css";

export function PartialResult({ benchmarks, axes }: { benchmarks: Benchmark[]; axes: Axes }): ReactNode {
  const chart = timesChart({ benchmarks, comparisons: [], crossovers: [], latencies: [], plots: [] }, { axes });
  return (
    <div className={styles.result}>
      <div className={styles.provenance}>
        <p>
          <span className={styles.badge}>So far</span>
          The verdicts come when all of the rounds are in.
        </p>
      </div>
      <div className={styles.measured}>{chart && <Plot chart={chart} interactive={false} />}</div>
    </div>
  );
}
