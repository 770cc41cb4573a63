/** Aligns two listings, and marks the lines that differ. */
import { diffArrays } from "diff";
import { type Piece, piecesOfBoth } from "./diffKeys";
import type { DisplayLine } from "./displayLines";

/** Places on the two sheets. An unchanged row lacks one where the other side spells the same data in more lines. */
export interface DiffRow {
  changed: boolean;
  left: number | undefined;
  right: number | undefined;
}

/** Past this many edits two listings have little in common, and aligning them would stall the page. */
const MOST_EDITS = 2000;

function align(before: readonly Piece[], after: readonly Piece[]): DiffRow[] {
  const rows: DiffRow[] = [];
  const nextPiece = { left: 0, right: 0 };
  const nextLine = { left: 0, right: 0 };
  const takeLines = (side: "left" | "right", pieces: number): number => {
    const taken = (side === "left" ? before : after).slice(nextPiece[side], nextPiece[side] + pieces);
    nextPiece[side] += pieces;
    return taken.reduce((sum, { lines }) => sum + lines, 0);
  };
  const add = (leftPieces: number, rightPieces: number, changed: boolean): void => {
    const leftLines = takeLines("left", leftPieces);
    const rightLines = takeLines("right", rightPieces);
    for (let row = 0; row < Math.max(leftLines, rightLines); row++) {
      rows.push({
        changed,
        left: row < leftLines ? nextLine.left++ : undefined,
        right: row < rightLines ? nextLine.right++ : undefined,
      });
    }
  };

  const essences = (pieces: readonly Piece[]): string[] => pieces.map(({ essence }) => essence);
  let removed = 0;
  let added = 0;
  for (const change of diffArrays(essences(before), essences(after), { maxEditLength: MOST_EDITS }) ?? []) {
    if (change.removed) removed += change.count;
    else if (change.added) added += change.count;
    else {
      add(removed, added, true);
      for (let piece = 0; piece < change.count; piece++) add(1, 1, false);
      removed = 0;
      added = 0;
    }
  }
  add(before.length - nextPiece.left, after.length - nextPiece.right, true);
  return rows;
}

/** Labels' names were ignored, so a jump or a table's entry to another place looks the same until they are paired. */
function markOtherTargets(rows: DiffRow[], left: readonly DisplayLine[], right: readonly DisplayLine[]): void {
  const pairs = rows.filter((row) => !row.changed && row.left !== undefined && row.right !== undefined);
  const partners = new Map(pairs.map((row) => [row.left, row.right]));
  const paired = new Set(partners.values());
  for (const row of pairs) {
    const from = left[row.left ?? NaN];
    const to = right[row.right ?? NaN];
    if (from?.target === undefined || !partners.has(from.target) || !paired.has(to?.target)) continue;
    // An instruction that reads a constant has already been compared by the constant's bytes.
    const readsConstant = from.kind === "instruction" && left[from.target + 1]?.kind === "data";
    if (!readsConstant && partners.get(from.target) !== to?.target) row.changed = true;
  }
}

export function diffListings(
  left: readonly DisplayLine[],
  right: readonly DisplayLine[],
  ignoreRegisters = false,
): DiffRow[] {
  const rows = align(...piecesOfBoth(left, right, ignoreRegisters));
  markOtherTargets(rows, left, right);
  return rows;
}

/** The rows in one column: what is unchanged as `main` spells it, and of each change the removals before the additions. */
export function unified(rows: readonly DiffRow[], main: "left" | "right" = "left"): DiffRow[] {
  const single: DiffRow[] = [];
  let added: DiffRow[] = [];
  for (const row of rows) {
    if (!row.changed) {
      single.push(...added);
      if (row[main] !== undefined) single.push(row);
      added = [];
      continue;
    }
    if (row.left !== undefined) single.push({ ...row, right: undefined });
    if (row.right !== undefined) added.push({ ...row, left: undefined });
  }
  return [...single, ...added];
}
