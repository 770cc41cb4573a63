import type { Grade, Grading, Timing } from "./grades";
import type { Progress } from "./jobs";
import type { BenchResult, Comparison, Costs, Crossover, Machine, Warning } from "./results";

const TIME_UNITS: [string, number][] = [
  ["s", 1e9],
  ["ms", 1e6],
  ["µs", 1e3],
];

export function timeUnit(ns: number): [name: string, ns: number] {
  return TIME_UNITS.find(([, size]) => ns >= size * 0.9995) ?? ["ns", 1];
}

function threeDigits(value: number): string {
  return value < 0.001 ? value.toFixed(3) : value >= 999.5 ? value.toFixed(0) : value.toPrecision(3);
}

export function formatCount(count: number): string {
  const size = Math.abs(count);
  if (size >= 999.5) return Math.round(count).toLocaleString("en-GB");
  return String(Number(count.toPrecision(3)));
}

export function formatTime(ns: number): string {
  const [name, size] = timeUnit(ns);
  return `${threeDigits(ns / size)} ${name}`;
}

export function formatTimeRange(low: number, high: number): string {
  const [name, size] = timeUnit(low);
  return `${threeDigits(low / size)} to ${threeDigits(high / size)} ${name}`;
}

const decimalsFor = (factor: number): number => (factor < 2 ? 2 : factor < 20 ? 1 : 0);

export function formatFactor(factor: number): string {
  return `${factor.toFixed(decimalsFor(factor))}x`;
}

/** Rounds outwards, so that the printed interval is never narrower than the measured one. */
function bounds(low: number, high: number, decimals: number): [string, string] {
  const scale = 10 ** decimals;
  return [
    (Math.floor(low * scale + 1e-9) / scale).toFixed(decimals),
    (Math.ceil(high * scale - 1e-9) / scale).toFixed(decimals),
  ];
}

/** A comparison as a factor and its bounds, turned over when the variant is slower, so that the factor is above 1. */
export function factorOf(comparison: Comparison): { factor: string; low: string; high: string } | undefined {
  const { speedup, low, high, verdict } = comparison;
  if (speedup === null || low === null || high === null) return undefined;
  const [middle, from, to] = verdict === "slower" ? [1 / speedup, 1 / high, 1 / low] : [speedup, low, high];
  const [lowText, highText] = bounds(from, to, decimalsFor(middle));
  return { factor: formatFactor(middle), low: lowText, high: highText };
}

/** The share of the baseline's time that is saved, in whole percentages, with its interval rounded outwards. */
export function savingOf({
  speedup,
  low,
  high,
}: Comparison): { saving: number; low: number; high: number } | undefined {
  if (speedup === null || low === null || high === null) return undefined;
  const saved = (ratio: number): number => 100 - 100 / ratio;
  return { saving: Math.round(saved(speedup)), low: Math.floor(saved(low)), high: Math.ceil(saved(high)) };
}

/** The verdict in a few words, for a table or a chart. */
export function formatComparison(comparison: Comparison): string {
  const shown = factorOf(comparison);
  const verdict = comparison.verdict.replace("-", " ");
  if (!shown) return verdict;
  const range = `(${shown.low} to ${shown.high})`;
  return verdict === "faster" || verdict === "slower" ? `${shown.factor} ${verdict} ${range}` : `${verdict} ${range}`;
}

/** An interval beyond this factor would have had a verdict, if a warning had not withheld it. */
const BEYOND_ANY_MARGIN = 1.1;

export function isWithheld({ verdict, low, high }: Comparison): boolean {
  if (verdict !== "unclear" || low === null || high === null) return false;
  return low > BEYOND_ANY_MARGIN || high < 1 / BEYOND_ANY_MARGIN;
}

/** The verdict as one plain sentence. */
export function verdictSentence(comparison: Comparison, { variant, baseline } = comparison as Names): string {
  if (comparison.verdict === "different-results") {
    return `${variant} and ${baseline} compute different results, so their times are not compared.`;
  }
  const shown = factorOf(comparison);
  if (!shown) return `${variant} cannot be compared with ${baseline}: see the warnings, or run again.`;
  const { factor, low, high } = shown;
  switch (comparison.verdict) {
    case "same":
      return `${variant} is as fast as ${baseline}: the speed-up is between ${low} and ${high}.`;
    case "unclear":
      if (isWithheld(comparison)) {
        return `This run is too unreliable for a verdict on ${variant} against ${baseline}, though the speed-up was between ${low} and ${high}: see the warnings.`;
      }
      return Number(low) > 1 || Number(high) < 1
        ? `This run cannot tell if ${variant} differs from ${baseline} by enough to matter: the speed-up is between ${low} and ${high}.`
        : `This run cannot separate ${variant} from ${baseline}: the speed-up is between ${low} and ${high}.`;
    default:
      return `${variant} is ${factor} ${comparison.verdict} than ${baseline}, between ${low} and ${high}.`;
  }
}
export type Names = Pick<Comparison, "variant" | "baseline">;

export function crossoverSentence({ baseline, variant, from, to, becomes }: Crossover, unit = ""): string {
  return `${variant} becomes ${becomes} than ${baseline} somewhere between ${from}${unit} and ${to}${unit}.`;
}

export const WARNING_TEXT: Record<Warning, string> = {
  "optimised-away": "It is as quick as an empty loop: the compiler seems to have removed the work. Use its result.",
  "unstable-checksum": "Its checksum changes from run to run. Compute it from one operation's output.",
  "few-rounds": "Too few rounds fitted in the time limit for a verdict. Use fewer or quicker benchmarks.",
  "too-few-cores":
    "It has more busy threads than this machine has cores, so they took turns instead of competing. Use fewer threads.",
  "still-warming-up": "The JIT compiler was still at work when measuring began, so it may get faster yet.",
  "different-results": "Its checksum is not the baseline's. Make both compute the same thing, then compare.",
  "unoptimised-build": "It was built or run without the optimiser, so its time says little about a release build.",
  "pause-overhead":
    "Most of its time is the cost of PauseTiming and ResumeTiming themselves. Do more work between pauses, or prepare the data before the loop.",
  "noisy-machine": "It often had to wait for a core. Close other programs and run again.",
};

const OTHER_BUILDS = "To compare compilers or flags instead, add a build, or repeat --toolchain or --flags.";

export const NOTHING_COMPARED = {
  oneBenchmark:
    "Nothing was compared, because there is only one benchmark. Add a second one that does the same work in " +
    `another way, with the same arguments. ${OTHER_BUILDS}`,
  oneName:
    "Nothing was compared, because the program reported no two times, and no two histograms. Report a second one " +
    `under another name. ${OTHER_BUILDS}`,
  noArgumentsInCommon:
    "Nothing was compared, because no two benchmarks have the same arguments. Give those that you want compared " +
    "the same ones, as in Linear/64 and Binary/64.",
  noNameInCommon:
    "Nothing was compared, because the builds have no benchmark in common. Give a benchmark the same name and " +
    "arguments in each.",
};

export const COST_TITLES: Record<Exclude<keyof Costs, "source">, string> = {
  instructions: "Instructions",
  cycles: "Cycles",
  branchMisses: "Branch misses",
  cacheMisses: "L1 misses",
  lastLevelMisses: "Last-level misses",
  allocatedBytes: "Bytes allocated",
  gcNs: "GC time",
};

export const COST_SOURCE_TEXT: Record<Costs["source"], string> = {
  hardware: "Per operation, from this CPU's own counters, in user code only.",
  simulated:
    "Per operation, simulated by callgrind. Instructions are exact. Its branch predictor is far simpler than a real " +
    "one and it has no prefetcher, so compare its misses only with each other.",
  jvm: "Per operation, from the JVM. The GC time is a part of the time per operation.",
};

export function describeProgress(progress: Progress): string {
  switch (progress.phase) {
    case "queued":
      return progress.position === 1 ? "Next in the queue" : `Number ${progress.position} in the queue`;
    case "compiling":
      return "Compiling";
    case "checking":
      return "Checking its answers";
    case "reconnecting":
      return "Connection lost. Trying again";
    case "counting":
      return "Counting instructions and misses";
    case "profiling":
      return "Sampling for a profile";
    case "sanitizing":
      return "Running under the sanitizer";
    case "warming":
      return "Warming up";
    case "tail":
      return `Timing each operation, round ${Math.max(1, progress.round)} of ${progress.rounds}`;
    case "measuring":
      return `Round ${progress.round} of ${progress.rounds}`;
  }
}

export const GRADE_TITLES: Record<Grade, string> = {
  stretch: "Stretch goal reached",
  pass: "Passed",
  "too-slow": "Correct, but too slow",
  unclear: "Could not tell",
  correct: "Correct",
  wrong: "Wrong answer",
  failed: "Did not run",
  "not-graded": "Not graded",
};

export const formatSpeedup = (factor: number): string => `${Number(factor.toPrecision(3))}x`;

export function describeTiming({ speedup, low, high }: Timing): string {
  return `${formatSpeedup(speedup)} the original's speed, between ${formatSpeedup(low)} and ${formatSpeedup(high)}.`;
}

export function describeGrading({ grade, message, timing }: Grading): string {
  return [`${GRADE_TITLES[grade]}.`, timing && describeTiming(timing), message].filter(Boolean).join(" ");
}

export function describeMachine({ name, cpu, cores }: Machine): string {
  return `${name ? `${name}: ` : ""}${cpu}, ${cores} ${cores === 1 ? "core" : "cores"}`;
}

/** What was compiled how, and where it ran. The label of several builds together names them all. */
export function describeOrigin({ toolchain, flags, machine, label }: BenchResult): string {
  const build = label.includes(", ") ? label : `${toolchain?.id} ${flags}`.trim();
  return `${build} on ${describeMachine(machine)}${machine.virtual ? ", virtual" : ""}`;
}
