// Chooses the flags for a JVM's heap.
import { formatBytes } from "../../protocol/limits";

/** The part of a JVM's memory that its heap may have. The rest is for its code, its threads and the collector. */
const HEAP_SHARE = 0.6;
const MiB = 2 ** 20;
const PROGRAM_FIRST_HEAP_BYTES = 64 * MiB;
const UNITS: Record<string, number> = { "": 1, k: 2 ** 10, m: MiB, g: 2 ** 30 };
const HEAP_FLAG = /^-Xm([nsx])(\d+)([kmg]?)$/i;

/** What the last -Xms, -Xmx or -Xmn asks for. */
function askedBytes(flags: readonly string[], letter: "s" | "x" | "n"): number | undefined {
  const [, , digits, unit = ""] =
    flags.map((flag) => HEAP_FLAG.exec(flag)).findLast((match) => match?.[1] === letter) ?? [];
  return digits === undefined ? undefined : Number(digits) * (UNITS[unit.toLowerCase()] ?? 1);
}

const sizeFlag = (letter: string, bytes: number): string => `-Xm${letter}${Math.floor(bytes / 1024)}k`;
const largestHeap = (memoryBytes: number): number => Math.floor((memoryBytes * HEAP_SHARE) / MiB) * MiB;

/**
 * A benchmark's flags, with a heap of a fixed size that fits in `memoryBytes` and is touched before it is used. JMH's
 * long warm-up would have grown the heap and touched its pages. Without that, allocating would be timed with its page
 * faults.
 */
export function fittedHeap(flags: readonly string[], memoryBytes: number): string[] {
  const asked = askedBytes(flags, "x") ?? Infinity;
  const heap = Math.min(asked, largestHeap(memoryBytes));
  const young = askedBytes(flags, "n");
  return [
    "-XX:+AlwaysPreTouch",
    sizeFlag("s", heap),
    sizeFlag("x", heap),
    ...(young === undefined ? [] : [sizeFlag("n", young < heap ? young : heap / 2)]),
    ...flags.filter((flag) => !HEAP_FLAG.test(flag)),
  ];
}

/** `memoryBytes` is the least that one of the benchmarks' JVMs is expected to get. */
export function notesOnHeap(flags: readonly string[], memoryBytes: number): string[] {
  const most = largestHeap(memoryBytes);
  const tooLarge = flags.filter((flag) => (askedBytes([flag], "s") ?? askedBytes([flag], "x") ?? 0) > most);
  if (tooLarge.length === 0) return [];
  const asked = [...new Set(tooLarge)].join(" ");
  return [
    `The heap that ${asked} asks for does not fit in the job's memory. Each JVM had at most ${formatBytes(most)}.`,
  ];
}

/** A program warms itself up, so its own flags are kept as they are. */
export function programHeap(flags: readonly string[], memoryBytes: number): string[] {
  const has = (pattern: RegExp): boolean => flags.some((flag) => pattern.test(flag));
  const most = largestHeap(memoryBytes);
  return [
    ...(has(/^-Xm[sx]/) ? [] : [sizeFlag("x", most)]),
    ...(has(/^-Xms/) ? [] : ["-XX:+AlwaysPreTouch"]),
    ...(has(/^-Xm[snx]/) ? [] : [sizeFlag("s", Math.min(PROGRAM_FIRST_HEAP_BYTES, most))]),
    ...flags,
  ];
}
