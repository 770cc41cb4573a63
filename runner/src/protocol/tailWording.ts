// The sentences about tails, for the page and the terminal.
import type { Comparison, Tail } from "./results";
import { factorOf, isWithheld, type Names, verdictSentence } from "./wording/comparisons";
import { formatTime } from "./wording/numbers";

/** One percentile's verdict as a sentence. */
export function tailSentence(tail: Tail, names: Names = tail): string {
  const sentence = verdictSentence(tail, names).replace(/^This run/, "this run");
  return `At p${tail.percentile}, ${sentence}`;
}

/** The highest percentile beyond the median whose verdict goes against that of the mean. */
export function disagreeingTail(mean: Comparison, tails: readonly Tail[]): Tail | undefined {
  if (mean.speedup === null) return undefined;
  const own = tails
    .filter(({ baseline, variant }) => baseline === mean.baseline && variant === mean.variant)
    .filter(({ percentile, verdict }) => percentile > 50 && verdict !== "unclear")
    .sort((a, b) => b.percentile - a.percentile);
  const differing = own.find(({ verdict }) => verdict !== "same" && verdict !== mean.verdict);
  if (differing) return differing;
  // A gain or a loss on average that no percentile of the tail shares.
  const meanMoved = mean.verdict === "faster" || mean.verdict === "slower";
  return meanMoved && own.every(({ verdict }) => verdict === "same") ? own[0] : undefined;
}

function clauseOf(comparison: Comparison): string {
  const { factor, low, high } = factorOf(comparison) ?? {};
  if (comparison.verdict === "same") return `just as fast (a speed-up between ${low} and ${high})`;
  return `${factor} ${comparison.verdict} (between ${low} and ${high})`;
}

/** The verdict on the mean as one sentence, which also gives the tail's where the two disagree. */
export function meanAndTailSentence(mean: Comparison, tails: readonly Tail[] = [], names: Names = mean): string {
  const tail = disagreeingTail(mean, tails);
  if (!tail) return verdictSentence(mean, names);
  if (mean.verdict === "unclear") {
    const onAverage = verdictSentence(mean, names).replace(/^This run/, "On average, this run");
    return `${onAverage.slice(0, -1)}, but at p${tail.percentile} ${names.variant} is ${clauseOf(tail)}.`;
  }
  return (
    `Compared with ${names.baseline}, ${names.variant} is ${clauseOf(mean)} on average, ` +
    `but ${clauseOf(tail)} at p${tail.percentile}.`
  );
}

export function clockSentence(clockNs: number): string {
  return `Reading the clock costs ${formatTime(clockNs)}, which is a part of every latency shown.`;
}

export function tooShortSentence(names: readonly string[]): string {
  return (
    `${names.join(", ")}: one operation is too short to time alone, as it takes less time than reading the clock. ` +
    "Its rare slow operations still show. For the usual ones, trust the mean, or do more work in each operation."
  );
}

export const NOISE_FLOOR_TEXT =
  "The noise floor is what this machine's own pauses would make of work that always takes the median time. " +
  "A percentile near its floor says more about the machine than about the code.";

/** Explains a table in which a large difference is called unclear. */
export function withheldSentence(tails: readonly Tail[]): string | undefined {
  if (!tails.some(isWithheld)) return undefined;
  return (
    "Even a large difference is unclear if the code had to wait for a core, was too short to time, or ran in fewer " +
    "than three processes."
  );
}
