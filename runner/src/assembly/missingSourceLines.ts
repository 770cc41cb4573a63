import type { ListingLine } from "../protocol/results";
import { fallsThrough } from "./loops";
import { isLabel } from "./lineKinds";

/** Carries lines over the instructions that have none, in that order, up to each barrier. */
function spread(order: readonly ListingLine[], isBarrier: (line: ListingLine, before: ListingLine) => boolean): void {
  let known: ListingLine | undefined;
  order.forEach((line, at) => {
    if (isBarrier(line, order[at - 1] ?? line)) known = undefined;
    if (line.sourceLine !== null) known = line;
    else if (known && !isLabel(line.text)) {
      Object.assign(line, { sourceLine: known.sourceLine }, known.sourceFile && { sourceFile: known.sourceFile });
    }
  });
}

/**
 * An instruction with no line of its own, such as a spill, takes that of a neighbour in the same basic block. A block
 * with none, such as the set-up of a vector loop, takes that of the block that it runs into, or else out of.
 */
export function fillGaps(lines: ListingLine[]): void {
  const backwards = lines.toReversed();
  for (const order of [lines, backwards]) spread(order, ({ text }) => isLabel(text));
  spread(backwards, ({ text }) => !fallsThrough(text));
  spread(lines, (_, { text }) => !fallsThrough(text));
}
