import type { InstructionSetId } from "@runner/protocol/instructionSets";
import { findFunction } from "@runner/assembly/lookup";
import type { DisplayLine } from "@runner/assembly/displayLines";
import type { Note } from "@runner/protocol/experiments";

/** One column of a listing. */
export interface Side {
  lines: DisplayLine[];
  instructionSet: InstructionSetId;
  /** Whether its line numbers are those of the code in the editor. */
  linked: boolean;
}

export type SideName = "left" | "right";

/** A line of one side. */
export interface Spot {
  side: SideName;
  at: number;
}

export const fileOf = ({ sourceFile, owner }: DisplayLine): string => sourceFile ?? owner.file;

export function notesOn({ kind, text, owner }: DisplayLine, notes: readonly Note[]): Note[] {
  return notes.filter(
    (note) =>
      kind === "instruction" &&
      new RegExp(note.match).test(text) &&
      (!note.function || findFunction([owner], note.function)),
  );
}
