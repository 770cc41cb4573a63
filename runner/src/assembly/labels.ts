// Finds the label that a line refers to.
import type { ListingLine } from "../protocol/results";
import type { InstructionSet } from "./instructionSet";
import { isLabel, labelName } from "./lineKinds";

/** The names that compilers make up. gcc's `CSWTCH` is a table that it made from a `switch`. */
export const GENERATED_LABEL = /\.L[.\w$\u0080-\uffff]+|\bCSWTCH\.\d+/g;

/** Inline assembly can number its labels: `1b` means the last `1:` before this line, and `1f` the next one. */
const NUMBERED_REFERENCE = /^(\d+)([bf])$/;

/** The label that an instruction jumps to or reads, or that an entry of a table holds. */
export function labelIn(text: string, instructionSet: InstructionSet): string | undefined {
  if (isLabel(text) || text.includes('"')) return undefined;
  return text.match(GENERATED_LABEL)?.[0] ?? instructionSet.handWrittenTargetIn(text);
}

/** For each line, the index of the label that it refers to. Where a name is defined twice, the next one counts. */
export function targetsOf(
  lines: readonly Pick<ListingLine, "text">[],
  instructionSet: InstructionSet,
): (number | undefined)[] {
  const definitions = new Map<string, number[]>();
  for (const [index, { text }] of lines.entries()) {
    if (!isLabel(text)) continue;
    const name = labelName(text);
    definitions.set(name, [...(definitions.get(name) ?? []), index]);
  }
  return lines.map(({ text }, index) => {
    const name = labelIn(text, instructionSet) ?? "";
    const [, number, direction] = NUMBERED_REFERENCE.exec(name) ?? [];
    const candidates = definitions.get(number ?? name) ?? [];
    const next = candidates.find((candidate) => candidate > index);
    const previous = candidates.findLast((candidate) => candidate < index);
    if (direction === "f") return next;
    if (direction === "b") return previous;
    return next ?? previous;
  });
}
