import type { Axes } from "@runner/protocol/experiments";
import type { BenchResult, Verdict, Warning } from "@runner/protocol/results";
import { verdictSentence, WARNING_TEXT } from "@runner/protocol/wording";
import type { ReactNode } from "react";
import { headlines } from "./headlines";
import styles from "./ResultPane.module.css";

const SIGNS: Record<Verdict, string> = { faster: "▲", slower: "▼", same: "=", unclear: "?", "different-results": "≠" };

/** Says which point of a sweep a sentence is about, in the unit that the axis names in brackets. */
function at(args: string, { x = "" }: Axes): string {
  const unit = /\((.+)\)$/.exec(x)?.[1];
  const value = /^(?:\w+:)?([\d.]+)$/.exec(args)?.[1];
  return `At ${unit && value ? `${value}${unit === "%" ? "" : " "}${unit}` : args.replaceAll(":", " = ")}: `;
}

export function Verdicts({ bench: { benchmarks, comparisons }, axes }: { bench: BenchResult; axes: Axes }): ReactNode {
  const named = new Map(benchmarks.map((benchmark) => [benchmark.name, benchmark]));
  const warned = (code: Warning): string => {
    const [first, ...rest] = benchmarks.filter(({ warnings }) => warnings.includes(code));
    return `${first?.name}${rest.length > 0 ? ` and ${rest.length} more` : ""}`;
  };
  return (
    <ul className={styles.verdicts} aria-label="Verdicts" aria-live="polite">
      {headlines(comparisons).map((comparison) => {
        const { family: variant = "", args = "" } = named.get(comparison.variant) ?? {};
        const baseline = named.get(comparison.baseline)?.family ?? "";
        return (
          <li key={comparison.variant} data-verdict={comparison.verdict}>
            <span aria-hidden>{SIGNS[comparison.verdict]}</span>
            {args && at(args, axes)}
            {verdictSentence(comparison, { variant, baseline })}
          </li>
        );
      })}
      {benchmarks.flatMap(({ name, error }) =>
        error === null ? (
          []
        ) : (
          <li key={name} data-verdict="warning">
            <span aria-hidden>!</span>
            {name} failed: {error}
          </li>
        ),
      )}
      {[...new Set(benchmarks.flatMap(({ warnings }) => warnings))].map((code) => (
        <li key={code} data-verdict="warning">
          <span aria-hidden>!</span>
          {warned(code)}: {WARNING_TEXT[code]}
        </li>
      ))}
    </ul>
  );
}
