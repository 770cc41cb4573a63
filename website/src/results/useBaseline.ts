// Holds the choice of baseline, and compares the results with it. A result keeps every round, so that needs no new run.
import type { BenchResult } from "@runner/protocol/results";
import { compareBuilds } from "@runner/statistics/builds";
import { familiesOf } from "@runner/statistics/tails";
import { useMemo, useState } from "react";
import type { DisplayedRun } from "../runs/displayedRun";

/** The name of a family of benchmarks, or the index of one of several builds. */
type Baseline = string | number;

interface BaselineOption {
  value: Baseline;
  label: string;
}

export interface BaselineState {
  /** All that was measured, compared with the baseline. This is what the verdicts, charts and tables show. */
  result: BenchResult | undefined;
  options: BaselineOption[];
  current: Baseline | undefined;
  /** The family that the learner chose, if they did. The next run asks for it. */
  chosenFamily: string | undefined;
  choose: (baseline: Baseline | undefined) => void;
}

function optionsFor(bench: BenchResult | undefined, severalBuilds: BenchResult[] | undefined): BaselineOption[] {
  const options: BaselineOption[] = severalBuilds?.map(({ label }, index) => ({ value: index, label })) ?? [];
  const families = bench ? familiesOf(bench) : [];
  if (families.length < 2) return options;
  for (const family of families) options.push({ value: family, label: severalBuilds ? `${family}, in each` : family });
  return options;
}

export function useBaseline(run: DisplayedRun | undefined, lessonBaseline: string | undefined): BaselineState {
  const [chosen, choose] = useState<Baseline>();
  const bench = run?.bench;
  const severalBuilds = run && run.measured.length > 1 ? run.measured : undefined;
  const options = optionsFor(bench, severalBuilds);

  const ifOffered = (baseline: Baseline | undefined): Baseline | undefined =>
    options.find(({ value }) => value === baseline)?.value;
  // With several builds, the first option is the first build.
  const preferred = severalBuilds ? undefined : lessonBaseline;
  const current = ifOffered(chosen) ?? ifOffered(preferred) ?? options[0]?.value;

  const result = useMemo(
    () => bench && compareBuilds(severalBuilds ?? [bench], current),
    [bench, severalBuilds, current],
  );
  const chosenFamily = current === chosen && typeof chosen === "string" ? chosen : undefined;
  return { result, options, current, chosenFamily, choose };
}
