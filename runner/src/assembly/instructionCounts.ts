// Counts the branches, calls, loads and stores in a listing, for the summary above it.
import type { DisplayLine } from "./displayLines";
import { getInstructionSet } from "./registry";

/** How much of each kind of work a listing has, whether or not it runs. */
export interface InstructionCounts {
  instructions: number;
  branches: number;
  calls: number;
  loads: number;
  stores: number;
  /** The widest register in any instruction that works on several values at once. */
  vectorBits: number;
}

export function countInstructions(lines: readonly DisplayLine[]): InstructionCounts {
  const counts = { instructions: 0, branches: 0, calls: 0, loads: 0, stores: 0, vectorBits: 0 };
  for (const { kind, text, target, instructionSet } of lines) {
    if (kind !== "instruction") continue;
    const traits = getInstructionSet(instructionSet).traitsOf(text, target !== undefined);
    counts.instructions += 1;
    if (traits.isBranch) counts.branches += 1;
    if (traits.isCall) counts.calls += 1;
    if (traits.isLoad) counts.loads += 1;
    if (traits.isStore) counts.stores += 1;
    counts.vectorBits = Math.max(counts.vectorBits, traits.vectorBits);
  }
  return counts;
}

function describeCount(kind: keyof InstructionCounts, values: readonly number[]): string {
  if (kind !== "vectorBits") return `${kind} ${values.join(" → ")}`;
  const widths = values.map((bits) => (bits > 0 ? `${bits}-bit` : "none"));
  return `vectors ${widths.join(" → ")}`;
}

/** The counts that differ between two listings, such as "branches 2 → 0". Given one listing, those that are not 0. */
export function describeCounts(before: InstructionCounts, after?: InstructionCounts): string[] {
  const kinds = Object.keys(before) as (keyof InstructionCounts)[];
  return kinds
    .filter((kind) => before[kind] !== (after?.[kind] ?? 0))
    .map((kind) => describeCount(kind, after ? [before[kind], after[kind]] : [before[kind]]));
}
