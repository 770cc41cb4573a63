import { useHistory } from "../storage/history";
import { isObject } from "../storage/stored";
import { isBuild } from "../snippet/drafts";
import type { Results } from "./useRun";

export interface PastRun extends Results {
  /** 1 for the first run of this experiment. */
  number: number;
  /** As an ISO date and time. */
  at: string;
}

export const RUNS_KEPT = 30;
/** A longer listing is left out, as running the code again gives it back. */
const LONGEST_LISTING = 200_000;

function isPastRun(value: unknown): value is PastRun {
  if (!isObject(value) || typeof value.number !== "number" || !isObject(value.inputs)) return false;
  const { inputs, measured } = value;
  const whole = (build: unknown): boolean => isObject(build) && Array.isArray(build.benchmarks);
  return (
    Array.isArray(inputs.files) &&
    Array.isArray(inputs.others) &&
    isBuild(inputs) &&
    Array.isArray(measured) &&
    measured.every(whole)
  );
}

/** The learner's measurements of one experiment, the latest first, and how to add one. */
export function usePastRuns(key: string): [PastRun[], (results: Results) => void] {
  const [runs, change] = useHistory(`runs:${key}`, isPastRun);
  const keep = (results: Results): void => {
    const asm = JSON.stringify(results.asm ?? "").length > LONGEST_LISTING ? undefined : results.asm;
    const at = new Date().toISOString();
    change((earlier) =>
      [{ ...results, asm, at, number: (earlier[0]?.number ?? 0) + 1 }, ...earlier].slice(0, RUNS_KEPT),
    );
  };
  return [runs, keep];
}
