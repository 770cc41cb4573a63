// Decides which benchmarks are alive together and take turns.
import { byFamily } from "../statistics/builds";
import type { Estimate } from "./loopPlan";

/** What a process needs besides its benchmark's data, and room for a long loop to use more than the trial did. */
const BASE_MEMORY_BYTES = 32 * 2 ** 20;
const MEMORY_HEADROOM = 2;

/** Benchmarks are compared at equal arguments. Within each such set, namesakes from all builds are side by side. */
export function comparedSets<T extends { family: string; args: string }>(all: readonly T[]): T[][] {
  const argumentLists = [...new Set(all.map(({ args }) => args))];
  return argumentLists.map((args) =>
    byFamily(
      all.filter((each) => each.args === args),
      ({ family }) => family,
    ),
  );
}

/** How many of them can each have an equal share of the job's memory. */
export function mostThatFit(set: readonly Estimate[], memoryBytes: number): number {
  const largest = Math.max(0, ...set.map(({ trial }) => trial?.memoryBytes ?? 0));
  return Math.max(1, Math.floor(memoryBytes / (BASE_MEMORY_BYTES + MEMORY_HEADROOM * largest)));
}

/** Divides a set into the fewest groups of at most `most`, as evenly as can be. Each pass has another go first. */
export function groupsOf<T>(set: readonly T[], most: number, pass: number): T[][] {
  const count = Math.ceil(set.length / most);
  return Array.from({ length: count }, (_, at) => {
    const group = set.slice(Math.ceil((at * set.length) / count), Math.ceil(((at + 1) * set.length) / count));
    const shift = pass % group.length;
    return [...group.slice(shift), ...group.slice(0, shift)];
  });
}
