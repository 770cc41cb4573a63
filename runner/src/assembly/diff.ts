import { diffArrays } from "diff";
import type { ListingLine } from "../protocol/results";

export interface DiffRow {
  changed: boolean;
  left: ListingLine | undefined;
  right: ListingLine | undefined;
}

/** Past this many edits two listings have little in common, and aligning them would stall the page. */
const MOST_EDITS = 1500;

/** Compilers number code labels through the whole file, so the numbers say nothing about one function. */
const comparable = ({ text }: ListingLine): string => text.replace(/\.L(BB\d+_)?\d+/g, ".L");

function sideBySide(left: ListingLine[], right: ListingLine[], changed: boolean): DiffRow[] {
  const length = Math.max(left.length, right.length);
  return Array.from({ length }, (_, row) => ({ changed, left: left[row], right: right[row] }));
}

export function diffListings(left: readonly ListingLine[], right: readonly ListingLine[]): DiffRow[] {
  const changes = diffArrays(left.map(comparable), right.map(comparable), { maxEditLength: MOST_EDITS }) ?? [];
  const [restLeft, restRight] = [[...left], [...right]];
  const rows: DiffRow[][] = [];
  let [removed, added] = [0, 0];
  for (const change of changes) {
    if (change.removed) removed += change.count;
    else if (change.added) added += change.count;
    else {
      rows.push(sideBySide(restLeft.splice(0, removed), restRight.splice(0, added), true));
      rows.push(sideBySide(restLeft.splice(0, change.count), restRight.splice(0, change.count), false));
      [removed, added] = [0, 0];
    }
  }
  return [...rows.flat(), ...sideBySide(restLeft, restRight, true)];
}
