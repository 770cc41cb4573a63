import { tellingComparisons } from "@runner/charts/readable";
import type { Axes } from "@runner/protocol/experiments";
import type { BenchResult, Verdict, Warning } from "@runner/protocol/results";
import { crossoverSentence, formatTime, verdictSentence, WARNING_TEXT } from "@runner/protocol/wording";
import type { ReactNode } from "react";
import { headlines } from "./headlines";
import styles from "./ResultPane.module.css";

const SIGNS: Record<Verdict, string> = { faster: "▲", slower: "▼", same: "=", unclear: "?", "different-results": "≠" };

const CROSSOVERS_SHOWN = 2;

/** The unit that the axis names in brackets, as it follows a number. */
function unitOf({ x = "" }: Axes): string {
  const unit = /\((.+)\)$/.exec(x)?.[1] ?? "";
  return unit === "" || unit === "%" ? unit : ` ${unit}`;
}

/** Says which point of a sweep a sentence is about. */
function at(args: string, axes: Axes): string {
  const value = /^(?:\w+:)?([\d.]+)$/.exec(args)?.[1];
  return `At ${unitOf(axes) && value ? value + unitOf(axes) : args.replaceAll(":", " = ")}: `;
}

function Line({ kind, sign, children }: { kind: string; sign: string; children: ReactNode }): ReactNode {
  return (
    <li data-verdict={kind}>
      <span aria-hidden>{sign}</span>
      {children}
    </li>
  );
}

export function Verdicts({
  result,
  axes,
  withNotes,
}: {
  result: BenchResult;
  axes: Axes;
  withNotes: boolean;
}): ReactNode {
  const { benchmarks, crossovers, latencies, notes } = result;
  const named = new Map(benchmarks.map((benchmark) => [benchmark.name, benchmark]));
  const warned = (code: Warning): string => {
    const [first, ...rest] = benchmarks.filter(({ warnings }) => warnings.includes(code));
    return `${first?.name}${rest.length > 0 ? ` and ${rest.length} more` : ""}`;
  };
  return (
    <ul className={styles.verdicts} aria-label="Verdicts" aria-live="polite">
      {headlines(tellingComparisons(result)).map((comparison) => {
        const { family: variant = "", args = "" } = named.get(comparison.variant) ?? {};
        const baseline = named.get(comparison.baseline)?.family ?? "";
        return (
          <Line key={comparison.variant} kind={comparison.verdict} sign={SIGNS[comparison.verdict]}>
            {args && at(args, axes)}
            {verdictSentence(comparison, { variant, baseline })}
          </Line>
        );
      })}
      {crossovers.slice(0, CROSSOVERS_SHOWN).map((crossover, index) => (
        <Line key={index} kind="crossover" sign="×">
          {crossoverSentence(crossover, unitOf(axes))}
        </Line>
      ))}
      {latencies.map(({ name, percentiles, maxNs }) => {
        const [middle, tail] = [percentiles.find(({ percentile }) => percentile === 50), percentiles.at(-1)];
        return (
          <Line key={name} kind="latency" sign="·">
            {name}: {middle && `median ${formatTime(middle.ns)}, `}
            {tail && tail !== middle && `p${tail.percentile} ${formatTime(tail.ns)}, `}worst {formatTime(maxNs)}.
          </Line>
        );
      })}
      {benchmarks
        .filter(({ error }) => error !== null)
        .map(({ name, error }) => (
          <Line key={name} kind="warning" sign="!">
            {name} failed: {error}
          </Line>
        ))}
      {[...new Set(benchmarks.flatMap(({ warnings }) => warnings))].map((code) => (
        <Line key={code} kind="warning" sign="!">
          {warned(code)}: {WARNING_TEXT[code]}
        </Line>
      ))}
      {withNotes &&
        notes.map((note) => (
          <Line key={note} kind="note" sign="i">
            {note}
          </Line>
        ))}
    </ul>
  );
}
