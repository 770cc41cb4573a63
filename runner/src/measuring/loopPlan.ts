// Decides how long each benchmark's loops and turns are. See docs/measuring.md.
import type { BenchmarkDefinition, MeasuringPlan } from "../languages/language";
import type { Loop } from "./messages";
import type { PlannedLoop } from "./turns";

export interface Lengths {
  longNs: number;
  shortNs: number;
  /** How they compare with the plan's: below 1 where there are too many benchmarks for the time. */
  scale: number;
  /** The longest that a loop may be made for the sake of a fixture, so that three passes still fit. */
  mostForFixtureNs: number;
}

/** What is known of a benchmark before its loops are timed. */
export interface Estimate extends Pick<BenchmarkDefinition, "iterations" | "keepsOwnTime" | "leastLoopNs" | "threads"> {
  /** In C++, where a loop is a number of iterations: a trial loop, run alone. */
  trial?: Pick<Loop, "iterations" | "lengthNs" | "memoryBytes"> | undefined;
}

const MS = 1e6;
const SMALLEST_SCALE = 0.08;
export const MOST_ITERATIONS = 1e9;
/** Threads take a while to get going together. */
const THREADED_TURN_NS = 20 * MS;
/** Long enough for a benchmark to fill the caches again, and then to spend most of its turn with them warm. */
const LARGE_DATA_TURN_NS = 50 * MS;
/** Fetching more than this before every turn would take longer than the turn. */
const MOST_REFILLED_BYTES = 32 * 2 ** 20;
/** About what the caches of a single core hold. */
const BEYOND_OWN_CACHES_BYTES = 2 ** 20;
const MORE_PASSES_FACTOR = 3;
/** Fetching less than this is too small a part of a turn to matter. */
const LEAST_REFILLED_BYTES = 64 * 2 ** 10;

export function lengthsFor(plan: MeasuringPlan, benchmarks: number): Lengths {
  const wantedMs = benchmarks * (plan.longLoopMs + (plan.rounds - 1) * plan.shortLoopMs);
  const scale = Math.min(1, Math.max(SMALLEST_SCALE, plan.allLoopsMs / wantedMs));
  return {
    longNs: plan.longLoopMs * MS * scale,
    shortNs: plan.shortLoopMs * MS * scale,
    scale,
    mostForFixtureNs: (plan.allLoopsMs * MS) / 2 / benchmarks,
  };
}

/**
 * Processes differ more from each other where the kernel chooses their physical pages or their threads compete, so such
 * benchmarks get more passes, as far as there is time. That is settled before any loop has been timed.
 */
export function passesFor(plan: MeasuringPlan, all: readonly Estimate[]): number {
  const varies = all.some(
    ({ trial, threads }) => trial && (threads > 1 || trial.memoryBytes > BEYOND_OWN_CACHES_BYTES),
  );
  return varies ? MORE_PASSES_FACTOR * plan.rounds : plan.rounds;
}

/**
 * A cost that comes five times in one long loop might have come six times in a slightly longer one. The long loops
 * differ in length, from 1 to 1.4 times the plan's, so that the interval shows how much that luck is worth.
 */
export function stretchOf(nthLongLoop: number): number {
  const GOLDEN_SECTION = 0.618;
  return 1 + 0.4 * ((nthLongLoop * GOLDEN_SECTION) % 1);
}

export function iterationNsOf(trial: NonNullable<Estimate["trial"]>): number {
  return Math.max(trial.lengthNs, 1) / trial.iterations;
}

/** What to ask of a harness for a loop of about that length. A fixed number of iterations is never changed. */
export function amountFor(estimate: Estimate, lengthNs: number): Pick<PlannedLoop, "amount" | "expectedNs"> {
  const { trial, iterations, leastLoopNs = 0 } = estimate;
  if (!trial) {
    const ns = Math.round(Math.max(lengthNs, leastLoopNs));
    return { amount: ns, expectedNs: ns };
  }
  const iterationNs = iterationNsOf(trial);
  const amount = iterations || Math.min(MOST_ITERATIONS, Math.ceil(lengthNs / iterationNs));
  return { amount, expectedNs: amount * iterationNs };
}

const refillable = (cacheBytes: number): number => Math.min(cacheBytes || Infinity, MOST_REFILLED_BYTES);

/** Data that fits in the caches would have stayed there, had its process not been stopped. Larger data would not. */
export function refillBytesFor({ trial }: Estimate, cacheBytes: number): number {
  const memoryBytes = trial?.memoryBytes ?? 0;
  return memoryBytes > LEAST_REFILLED_BYTES && memoryBytes <= refillable(cacheBytes) ? refillable(cacheBytes) : 0;
}

/** The length of a turn, for benchmarks that take turns with each other. */
export function turnNsFor(plan: MeasuringPlan, together: readonly Estimate[], cacheBytes: number): number {
  // The caches of a process with several threads are not refilled.
  const startsCold = ({ trial, threads }: Estimate): boolean =>
    (trial?.memoryBytes ?? 0) > (threads > 1 ? BEYOND_OWN_CACHES_BYTES : refillable(cacheBytes));
  if (together.some(startsCold)) return LARGE_DATA_TURN_NS;
  return together.some(({ threads }) => threads > 1) ? THREADED_TURN_NS : plan.turnMs * MS;
}

/**
 * Whether a loop must run from its set-up to its end without being stopped. A benchmark that keeps its own time would
 * count the other processes' turns. A very short one would lose the warm caches that its set-up leaves.
 */
export function runsUnbroken({ trial, keepsOwnTime = false }: Estimate, expectedNs: number, turnNs: number): boolean {
  return trial !== undefined && (keepsOwnTime || expectedNs < turnNs);
}
