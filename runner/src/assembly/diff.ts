// Aligns two listings, and marks the lines that differ.
import { diffArrays } from "diff";
import { type DiffItem, diffItemsOf, isDataLabel } from "./diffKeys";
import type { DisplayLine } from "./displayLines";

/** The index of a line on each side. An unchanged row lacks one where the other side spells its data in more lines. */
export interface DiffRow {
  changed: boolean;
  left: number | undefined;
  right: number | undefined;
}

/** Past this many edits two listings have little in common, and aligning them would stall the page. */
const MAX_EDITS = 2000;

/** Walks through the items of one side. */
class Cursor {
  private nextItem = 0;
  private nextLine = 0;

  constructor(private readonly items: readonly DiffItem[]) {}

  /** Moves past that many items, or all that are left, and returns the indices of their lines. */
  take(itemCount = Infinity): number[] {
    const lineIndices: number[] = [];
    for (const { lineCount } of this.items.slice(this.nextItem, this.nextItem + itemCount)) {
      for (let line = 0; line < lineCount; line++) lineIndices.push(this.nextLine + line);
      this.nextLine += lineCount;
      this.nextItem += 1;
    }
    return lineIndices;
  }
}

function align(leftItems: readonly DiffItem[], rightItems: readonly DiffItem[]): DiffRow[] {
  const rows: DiffRow[] = [];
  const addRows = (leftLines: number[], rightLines: number[], changed: boolean): void => {
    for (let row = 0; row < Math.max(leftLines.length, rightLines.length); row++) {
      rows.push({ changed, left: leftLines[row], right: rightLines[row] });
    }
  };

  const leftKeys = leftItems.map(({ key }) => key);
  const rightKeys = rightItems.map(({ key }) => key);
  const changes = diffArrays(leftKeys, rightKeys, { maxEditLength: MAX_EDITS }) ?? [];
  const left = new Cursor(leftItems);
  const right = new Cursor(rightItems);
  // What was removed is shown beside what was added in its place, so both wait for the next unchanged item.
  let removed = 0;
  let added = 0;
  for (const change of changes) {
    if (change.removed) {
      removed += change.count;
    } else if (change.added) {
      added += change.count;
    } else {
      addRows(left.take(removed), right.take(added), true);
      removed = 0;
      added = 0;
      for (let item = 0; item < change.count; item++) addRows(left.take(1), right.take(1), false);
    }
  }
  addRows(left.take(), right.take(), true);
  return rows;
}

/** The keys leave out labels' names, so two jumps look the same until it is known which labels match. */
function markDifferentTargets(rows: DiffRow[], left: readonly DisplayLine[], right: readonly DisplayLine[]): void {
  const matches = rows.filter((row) => !row.changed && row.left !== undefined && row.right !== undefined);
  const rightIndexOf = new Map(matches.map((row) => [row.left, row.right]));
  const matchedOnRight = new Set(rightIndexOf.values());
  for (const row of matches) {
    const { kind, target: leftTarget } = left[row.left as number] as DisplayLine;
    const { target: rightTarget } = right[row.right as number] as DisplayLine;
    if (leftTarget === undefined || !rightIndexOf.has(leftTarget) || !matchedOnRight.has(rightTarget)) continue;
    // An instruction that reads a constant has already been compared by the constant's bytes.
    if (kind === "instruction" && isDataLabel(left, leftTarget)) continue;
    if (rightIndexOf.get(leftTarget) !== rightTarget) row.changed = true;
  }
}

export function diffListings(
  left: readonly DisplayLine[],
  right: readonly DisplayLine[],
  ignoreRegisters = false,
): DiffRow[] {
  const items = diffItemsOf(left, right, ignoreRegisters);
  const rows = align(items.left, items.right);
  markDifferentTargets(rows, left, right);
  return rows;
}

/** The rows in one column. Unchanged lines are spelt as on the `main` side, and removals come before additions. */
export function unified(rows: readonly DiffRow[], main: "left" | "right" = "left"): DiffRow[] {
  const column: DiffRow[] = [];
  let additions: DiffRow[] = [];
  for (const row of rows) {
    if (row.changed) {
      if (row.left !== undefined) column.push({ ...row, right: undefined });
      if (row.right !== undefined) additions.push({ ...row, left: undefined });
    } else {
      column.push(...additions);
      additions = [];
      if (row[main] !== undefined) column.push(row);
    }
  }
  return [...column, ...additions];
}
