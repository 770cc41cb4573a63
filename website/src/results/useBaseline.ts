import type { BenchResult } from "@runner/protocol/results";
import { rebased } from "@runner/statistics/builds";
import { familiesOf } from "@runner/statistics/tails";
import { useMemo, useState } from "react";
import type { Shown } from "../runs/displayedRun";

/** A family, or the place of one of several builds. */
type Baseline = string | number;

export interface Baselining {
  /** All that was measured, compared with the baseline. */
  result: BenchResult | undefined;
  choices: { value: Baseline; text: string }[];
  chosen: Baseline | undefined;
  /** The family that the learner chose, if they did. */
  family: string | undefined;
  choose(baseline: Baseline): void;
}

/** Every round is kept in a result, so another baseline needs no new run. */
export function useBaseline(shown: Shown | undefined, lessons: string | undefined): Baselining {
  const [wanted, choose] = useState<Baseline>();
  const several = shown && shown.measured.length > 1 ? shown.measured : undefined;
  const bench = shown?.bench;
  const families = bench ? familiesOf(bench) : [];
  const choices = [
    ...(several ?? []).map(({ label }, value) => ({ value, text: label })),
    ...(families.length > 1 ? families : []).map((value) => ({ value, text: several ? `${value}, in each` : value })),
  ];
  const offered = (value: Baseline | undefined): Baseline | undefined =>
    choices.find((each) => each.value === value)?.value;
  const chosen = offered(wanted) ?? (several ? 0 : (offered(lessons) ?? choices[0]?.value));
  const result = useMemo(() => bench && rebased(several ?? [bench], chosen), [bench, several, chosen]);
  return {
    result,
    choices,
    chosen,
    choose,
    family: chosen === wanted && typeof chosen === "string" ? chosen : undefined,
  };
}
