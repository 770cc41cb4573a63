// Decides how long each benchmark's loops and turns are. See docs/measuring.md.
import type { BenchmarkDefinition, MeasuringPlan } from "../languages/language";
import type { Loop } from "./messages";
import type { PlannedLoop } from "./turns";

export interface LoopLengths {
  longNs: number;
  shortNs: number;
  /** How they compare with the plan's: below 1 where there are too many benchmarks for the time. */
  scale: number;
  /** The longest that a loop may be made for the sake of a fixture, so that three rounds still fit. */
  maxForFixtureNs: number;
}

type SizingLoop = Pick<Loop, "iterations" | "lengthNs" | "memoryBytes">;

/** What is known of a benchmark before its loops are timed. */
export interface PlanningFacts extends Pick<
  BenchmarkDefinition,
  "iterations" | "keepsOwnTime" | "leastLoopNs" | "threads"
> {
  /** A loop that was run alone. There is one only where a loop is a number of iterations, as in C++. */
  sizingLoop?: SizingLoop | undefined;
}

export const NS_PER_MS = 1e6;
export const MAX_ITERATIONS = 1e9;
const MIN_SCALE = 0.08;
const EXTRA_ROUNDS_FACTOR = 3;

/** The long loops are from 1 to 1.4 times as long as the plan's. */
const MAX_EXTRA_LENGTH = 0.4;
/** The fractional parts of its multiples are spread evenly between 0 and 1. */
const GOLDEN_SECTION = 0.618;

/** Threads take a while to get going together. */
const THREADED_TURN_NS = 20 * NS_PER_MS;
/** Long enough for a benchmark to fill the caches again, and then to spend most of its turn with them warm. */
const LARGE_DATA_TURN_NS = 50 * NS_PER_MS;

/** Fetching less than this is too small a part of a turn to matter. */
const MIN_REFILL_BYTES = 64 * 2 ** 10;
/** Fetching more than this before every turn would take longer than the turn. */
const MAX_REFILL_BYTES = 32 * 2 ** 20;
/** About what the caches of a single core hold. */
const CORE_CACHE_BYTES = 2 ** 20;

export function memoryBytesOf({ sizingLoop }: PlanningFacts): number {
  return sizingLoop?.memoryBytes ?? 0;
}

export function lengthsFor(plan: MeasuringPlan, benchmarkCount: number): LoopLengths {
  const wantedMs = benchmarkCount * (plan.longLoopMs + (plan.rounds - 1) * plan.shortLoopMs);
  const scale = Math.min(1, Math.max(MIN_SCALE, plan.allLoopsMs / wantedMs));
  return {
    longNs: plan.longLoopMs * NS_PER_MS * scale,
    shortNs: plan.shortLoopMs * NS_PER_MS * scale,
    scale,
    maxForFixtureNs: (plan.allLoopsMs * NS_PER_MS) / 2 / benchmarkCount,
  };
}

/** Processes differ more from each other where the kernel chooses their physical pages, or their threads compete. */
function variesBetweenProcesses({ sizingLoop, threads }: PlanningFacts): boolean {
  if (!sizingLoop) return false;
  return threads > 1 || sizingLoop.memoryBytes > CORE_CACHE_BYTES;
}

/** Benchmarks that vary get more rounds, as far as there is time. That is settled before any loop has been timed. */
export function roundsFor(plan: MeasuringPlan, benchmarks: readonly PlanningFacts[]): number {
  return benchmarks.some(variesBetweenProcesses) ? EXTRA_ROUNDS_FACTOR * plan.rounds : plan.rounds;
}

/**
 * A cost that comes five times in one long loop might have come six times in a slightly longer one. The long loops
 * differ in length by this factor, so that the interval shows how much that luck is worth.
 */
export function lengthFactorOf(longRound: number): number {
  return 1 + MAX_EXTRA_LENGTH * ((longRound * GOLDEN_SECTION) % 1);
}

export function iterationNsOf(loop: SizingLoop): number {
  return Math.max(loop.lengthNs, 1) / loop.iterations;
}

/** What to ask of a harness for a loop of about that length. A fixed number of iterations is never changed. */
export function amountFor(benchmark: PlanningFacts, lengthNs: number): Pick<PlannedLoop, "amount" | "expectedNs"> {
  const { sizingLoop, iterations: fixedIterations, leastLoopNs = 0 } = benchmark;
  if (!sizingLoop) {
    const ns = Math.round(Math.max(lengthNs, leastLoopNs));
    return { amount: ns, expectedNs: ns };
  }
  const iterationNs = iterationNsOf(sizingLoop);
  const amount = fixedIterations || Math.min(MAX_ITERATIONS, Math.ceil(lengthNs / iterationNs));
  return { amount, expectedNs: amount * iterationNs };
}

/** `cacheBytes` is 0 where the size of the last-level cache is not known. */
function refillLimitFor(cacheBytes: number): number {
  return cacheBytes === 0 ? MAX_REFILL_BYTES : Math.min(cacheBytes, MAX_REFILL_BYTES);
}

/** Data that fits in the caches would have stayed there, had its process not been stopped. Larger data would not. */
export function refillBytesFor(benchmark: PlanningFacts, cacheBytes: number): number {
  const memoryBytes = memoryBytesOf(benchmark);
  const limit = refillLimitFor(cacheBytes);
  return memoryBytes > MIN_REFILL_BYTES && memoryBytes <= limit ? limit : 0;
}

function startsTurnsCold(benchmark: PlanningFacts, cacheBytes: number): boolean {
  // The caches of a process with several threads are not refilled.
  const warmBytes = benchmark.threads > 1 ? CORE_CACHE_BYTES : refillLimitFor(cacheBytes);
  return memoryBytesOf(benchmark) > warmBytes;
}

/** The length of a turn, for a group of benchmarks that take turns with each other. */
export function turnNsFor(plan: MeasuringPlan, group: readonly PlanningFacts[], cacheBytes: number): number {
  if (group.some((benchmark) => startsTurnsCold(benchmark, cacheBytes))) return LARGE_DATA_TURN_NS;
  if (group.some(({ threads }) => threads > 1)) return THREADED_TURN_NS;
  return plan.turnMs * NS_PER_MS;
}

/**
 * Whether a loop must run from its set-up to its end without being stopped. A benchmark that keeps its own time would
 * count the other processes' turns. A very short one would lose the warm caches that its set-up leaves.
 */
export function runsUnbroken(benchmark: PlanningFacts, expectedNs: number, turnNs: number): boolean {
  const { sizingLoop, keepsOwnTime = false } = benchmark;
  return sizingLoop !== undefined && (keepsOwnTime || expectedNs < turnNs);
}
