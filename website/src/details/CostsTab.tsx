// The tab called Why: the instructions, branch misses and cache misses of an operation, which usually explain its time.
import { formatCosts } from "@runner/charts/textTables";
import type { BenchResult } from "@runner/protocol/results";
import { COST_SOURCE_TEXT } from "@runner/protocol/wording/benchmarks";
import type { ReactNode } from "react";
import { NumbersTable } from "../chart/NumbersTable";
import { Footnote } from "./Footnote";

interface Props {
  result: BenchResult;
  /** Given where the code can be run under callgrind. */
  onSimulate: (() => void) | undefined;
}

export function CostsTab({ result, onSimulate }: Props): ReactNode {
  const costSources = [...new Set(result.benchmarks.flatMap(({ costs }) => costs?.source ?? []))];
  const hasNoCosts = costSources.length === 0;
  return (
    <>
      {costSources.map((source) => (
        <Footnote key={source}>{COST_SOURCE_TEXT[source]}</Footnote>
      ))}
      <NumbersTable cells={formatCosts(result)} />
      {hasNoCosts && (
        <Footnote>
          The machine that measured this has no hardware counters. Callgrind can count each operation&apos;s
          instructions, and simulate its branch and cache misses, in a few seconds more.
        </Footnote>
      )}
      {hasNoCosts && onSimulate && (
        <Footnote>
          <button type="button" className="control" onClick={onSimulate}>
            Run and simulate
          </button>
        </Footnote>
      )}
    </>
  );
}
