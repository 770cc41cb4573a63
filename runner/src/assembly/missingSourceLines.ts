// Gives a source line to the instructions for which the compiler recorded none.
import type { ListingLine } from "../protocol/results";
import type { InstructionSet } from "./instructionSet";
import { isLabel } from "./lineKinds";

type IsBarrier = (line: ListingLine, previous: ListingLine) => boolean;

/** Copies each known source line onto the instructions after it that have none, as far as the next barrier. */
function propagate(lines: readonly ListingLine[], isBarrier: IsBarrier): void {
  let known: ListingLine | undefined;
  for (const [index, line] of lines.entries()) {
    if (isBarrier(line, lines[index - 1] ?? line)) known = undefined;
    if (line.sourceLine !== null) {
      known = line;
    } else if (known && !isLabel(line.text)) {
      line.sourceLine = known.sourceLine;
      if (known.sourceFile) line.sourceFile = known.sourceFile;
    }
  }
}

/** Changes the lines in place. */
export function fillMissingSourceLines(lines: ListingLine[], instructionSet: InstructionSet): void {
  const backwards = lines.toReversed();

  // An instruction with no line of its own, such as a spill, takes that of a neighbour in the same basic block.
  const startsBlock = ({ text }: ListingLine): boolean => isLabel(text);
  propagate(lines, startsBlock);
  propagate(backwards, startsBlock);

  // A whole block with none, such as the set-up of a vector loop, takes that of the block that it falls through to,
  // or else of the block that falls through to it.
  const endsFlow = ({ text }: ListingLine): boolean => !instructionSet.controlFlowOf(text).fallsThrough;
  propagate(backwards, endsFlow);
  propagate(lines, (_line, previous) => endsFlow(previous));
}
