// Finds the lesson's notes on an instruction.
import type { DisplayLine } from "@runner/assembly/displayLines";
import { findFunction } from "@runner/assembly/lookup";
import type { Note } from "@runner/protocol/experiments";

export function notesOn({ kind, text, owner }: DisplayLine, notes: readonly Note[]): Note[] {
  if (kind !== "instruction") return [];
  const appliesToFunction = (note: Note): boolean =>
    !note.function || findFunction([owner], note.function) !== undefined;
  return notes.filter((note) => new RegExp(note.match).test(text) && appliesToFunction(note));
}
