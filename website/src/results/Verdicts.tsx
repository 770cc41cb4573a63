import { comparisonsToShow, namesByWarning } from "@runner/charts/textTables";
import { tailsWithoutMeans } from "@runner/charts/tailTables";
import type { Axes } from "@runner/protocol/experiments";
import type { BenchResult, Verdict } from "@runner/protocol/results";
import { disagreeingTail, meanAndTailSentence, tailSentence } from "@runner/protocol/tailWording";
import { WARNING_TEXT } from "@runner/protocol/wording/benchmarks";
import { crossoverSentence } from "@runner/protocol/wording/comparisons";
import { formatTime } from "@runner/protocol/wording/numbers";
import type { ReactNode } from "react";
import { keyComparisons } from "./keyComparisons";
import styles from "./Results.module.css";

const SIGNS: Record<Verdict, string> = { faster: "▲", slower: "▼", same: "=", unclear: "?", "different-results": "≠" };

const CROSSOVERS_SHOWN = 2;
const DISAGREEMENTS_SHOWN = 2;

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

function inBrief([first, ...rest]: string[]): string {
  return rest.length > 0 ? `${first} and ${rest.length} more` : `${first}`;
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
  const { benchmarks, crossovers, latencies, tails = [], clockNs, notes } = result;
  const named = new Map(benchmarks.map((benchmark) => [benchmark.name, benchmark]));
  const comparisons = comparisonsToShow(result);
  const disagreements = comparisons.filter((comparison) => disagreeingTail(comparison, tails));
  const sentences = [...new Set([...keyComparisons(comparisons), ...disagreements.slice(0, DISAGREEMENTS_SHOWN)])];
  // A benchmark's percentiles are in its Tail view. A program's may be all that it reports.
  const summarised = clockNs === undefined ? latencies : [];
  return (
    <ul className={styles.verdicts} aria-label="Verdicts" aria-live="polite">
      {sentences.map((comparison) => {
        const { family: variant = "", args = "" } = named.get(comparison.variant) ?? {};
        const baseline = named.get(comparison.baseline)?.family ?? "";
        return (
          <Line
            key={`${comparison.baseline} ${comparison.variant}`}
            kind={comparison.verdict}
            sign={SIGNS[comparison.verdict]}
          >
            {args && at(args, axes)}
            {meanAndTailSentence(comparison, tails, { variant, baseline })}
          </Line>
        );
      })}
      {keyComparisons(tailsWithoutMeans(result)).map((tail) => (
        <Line key={tail.variant} kind={tail.verdict} sign={SIGNS[tail.verdict]}>
          {tailSentence(tail)}
        </Line>
      ))}
      {crossovers.slice(0, CROSSOVERS_SHOWN).map((crossover, index) => (
        <Line key={index} kind="crossover" sign="×">
          {crossoverSentence(crossover, unitOf(axes))}
        </Line>
      ))}
      {summarised.map(({ name, percentiles, maxNs }) => {
        const middle = percentiles.find(({ percentile }) => percentile === 50);
        const tail = percentiles.at(-1);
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
      {[...namesByWarning(result)].map(([code, names]) => (
        <Line key={code} kind="warning" sign="!">
          {inBrief(names)}: {WARNING_TEXT[code]}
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
