// Decides which benchmarks are alive together and take turns.
import { orderByFamily } from "../statistics/builds";
import type { NameParts } from "../statistics/names";
import { memoryBytesOf, type PlanningFacts } from "./loopPlan";

/** What a process needs besides its benchmark's data. */
const BASE_MEMORY_BYTES = 32 * 2 ** 20;
/** Room for a long loop to use more than the sizing loop did. */
const MEMORY_HEADROOM_FACTOR = 2;

/** Benchmarks are compared at equal arguments. In each such set, the same family from every build is side by side. */
export function comparedSets<T extends NameParts>(benchmarks: readonly T[]): T[][] {
  const argumentLists = [...new Set(benchmarks.map(({ args }) => args))];
  return argumentLists.map((args) => {
    const set = benchmarks.filter((benchmark) => benchmark.args === args);
    return orderByFamily(set, ({ family }) => family);
  });
}

/** How many of the benchmarks can be alive at once, if each has an equal share of the job's memory. */
export function processesThatFit(set: readonly PlanningFacts[], memoryBytes: number): number {
  const largestBytes = Math.max(0, ...set.map(memoryBytesOf));
  return Math.max(1, Math.floor(memoryBytes / (BASE_MEMORY_BYTES + MEMORY_HEADROOM_FACTOR * largestBytes)));
}

/** Moves that many items from the front to the back. */
export function rotate<T>(items: readonly T[], steps: number): T[] {
  const shift = steps % items.length;
  return [...items.slice(shift), ...items.slice(0, shift)];
}

/** Divides a set into the fewest groups of at most `maxSize`, as evenly as can be. Each round has another go first. */
export function groupsOf<T>(set: readonly T[], maxSize: number, round: number): T[][] {
  const groupCount = Math.ceil(set.length / maxSize);
  const startOf = (group: number): number => Math.ceil((group * set.length) / groupCount);
  const groups: T[][] = [];
  for (let group = 0; group < groupCount; group++) {
    const members = set.slice(startOf(group), startOf(group + 1));
    groups.push(rotate(members, round));
  }
  return groups;
}
