// Puts a verdict on the mean or on the tail into a sentence, for the page and the terminal.
import type { Comparison, Tail } from "../protocol/results";
import { factorOf } from "../protocol/wording/comparisons";
import { isWithheld, showsDifference } from "./verdicts";

/** What to call the two things that are compared, where that is not their full names. */
type Names = Pick<Comparison, "variant" | "baseline">;

/** The verdict, with no full stop. A clause about an unclear verdict begins with `run`, such as "this run". */
export function verdictClause(comparison: Comparison, run: string, { variant, baseline }: Names = comparison): string {
  const { verdict } = comparison;
  if (verdict === "different-results") {
    return `${variant} and ${baseline} compute different results, so their times are not compared`;
  }
  const shown = factorOf(comparison);
  if (!shown) return `${variant} cannot be compared with ${baseline}: see the warnings, or run again`;
  const range = `between ${shown.low} and ${shown.high}`;
  if (showsDifference(verdict)) return `${variant} is ${shown.factor} ${verdict} than ${baseline}, ${range}`;
  if (verdict === "same") return `${variant} is as fast as ${baseline}: the speed-up is ${range}`;

  if (isWithheld(comparison)) {
    return `${run} is too unreliable for a verdict on ${variant} against ${baseline}, though the speed-up was ${range}: see the warnings`;
  }
  // The sentence must agree with the bounds as they are printed, which are rounded outwards.
  const rangeIncludesOne = Number(shown.low) <= 1 && Number(shown.high) >= 1;
  if (rangeIncludesOne) return `${run} cannot separate ${variant} from ${baseline}: the speed-up is ${range}`;
  return `${run} cannot tell if ${variant} differs from ${baseline} by enough to matter: the speed-up is ${range}`;
}

export function verdictSentence(comparison: Comparison, names: Names = comparison): string {
  return `${verdictClause(comparison, "This run", names)}.`;
}

/** The verdict at one percentile. */
export function tailSentence(tail: Tail, names: Names = tail): string {
  return `At p${tail.percentile}, ${verdictClause(tail, "this run", names)}.`;
}

/** The highest percentile beyond the median whose verdict goes against that of the mean. */
export function disagreeingTail(mean: Comparison, tails: readonly Tail[]): Tail | undefined {
  if (mean.speedup === null) return undefined;
  const ofSamePair = tails.filter(({ baseline, variant }) => baseline === mean.baseline && variant === mean.variant);
  const decided = ofSamePair.filter(({ percentile, verdict }) => percentile > 50 && verdict !== "unclear");
  const highestFirst = decided.sort((a, b) => b.percentile - a.percentile);
  const differing = highestFirst.find(({ verdict }) => verdict !== "same" && verdict !== mean.verdict);
  if (differing) return differing;
  // A gain or a loss on average also counts, if no percentile of the tail shares it.
  const tailIsUnchanged = highestFirst.every(({ verdict }) => verdict === "same");
  return showsDifference(mean.verdict) && tailIsUnchanged ? highestFirst[0] : undefined;
}

/** Such as "2.0x faster (between 1.9 and 2.1)". */
function speedPhrase(comparison: Comparison): string {
  const { factor, low, high } = factorOf(comparison) ?? {};
  if (comparison.verdict === "same") return `just as fast (a speed-up between ${low} and ${high})`;
  return `${factor} ${comparison.verdict} (between ${low} and ${high})`;
}

/** The verdict on the mean as one sentence, which also gives the tail's where the two disagree. */
export function meanAndTailSentence(mean: Comparison, tails: readonly Tail[] = [], names: Names = mean): string {
  const tail = disagreeingTail(mean, tails);
  if (!tail) return verdictSentence(mean, names);
  if (mean.verdict === "unclear") {
    const onAverage = verdictClause(mean, "On average, this run", names);
    return `${onAverage}, but at p${tail.percentile} ${names.variant} is ${speedPhrase(tail)}.`;
  }
  return (
    `Compared with ${names.baseline}, ${names.variant} is ${speedPhrase(mean)} on average, ` +
    `but ${speedPhrase(tail)} at p${tail.percentile}.`
  );
}

/** Explains a table in which a large difference is called unclear. */
export function withheldSentence(tails: readonly Tail[]): string | undefined {
  if (!tails.some(isWithheld)) return undefined;
  return (
    "Even a large difference is unclear if the code had to wait for a core, was too short to time, or ran in fewer " +
    "than three processes."
  );
}
