import type { BenchResult, Comparison } from "@runner/protocol/results";
import { factorOf, formatTime, formatTimeRange } from "@runner/protocol/wording";
import type { ReactNode } from "react";
import styles from "./Details.module.css";

function describe(comparison: Comparison): string {
  const shown = factorOf(comparison);
  const verdict = comparison.verdict.replace("-", " ");
  if (!shown) return verdict;
  const range = `(${shown.low} to ${shown.high})`;
  return verdict === "faster" || verdict === "slower" ? `${shown.factor} ${verdict} ${range}` : `${verdict} ${range}`;
}

export function Numbers({ bench: { benchmarks, comparisons, method } }: { bench: BenchResult }): ReactNode {
  const order = [...new Set(benchmarks.map(({ args }) => args))];
  const rows = order.flatMap((args) => benchmarks.filter((benchmark) => benchmark.args === args));
  const percent = (fraction: number): string => `${Math.round(fraction * 100)}%`;
  return (
    <>
      <table className={styles.numbers}>
        <thead>
          <tr>
            {["Benchmark", "Time", "95% interval", "Against the baseline", "Rounds", "Checksum"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, ns, low, high, rounds, checksum, error }) => {
            const comparison = comparisons.find(({ variant }) => variant === name);
            const role = comparisons.some(({ baseline }) => baseline === name) ? "baseline" : "";
            return (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{ns === null ? "failed" : formatTime(ns)}</td>
                <td>{low === null || high === null ? error : formatTimeRange(low, high)}</td>
                <td>{comparison ? describe(comparison) : role}</td>
                <td>{rounds}</td>
                <td>{checksum ?? "none"}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {method && (
        <p className={styles.footnote}>
          The benchmarks took turns, in {method.processes} fresh processes each. Times are medians, and each comparison
          is the median of its round-by-round ratios. “Faster” and “slower” need the whole interval beyond{" "}
          {percent(method.margin)}; “same” needs it within {percent(method.band)}.
        </p>
      )}
    </>
  );
}
