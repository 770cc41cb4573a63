/** Finds the label that a line refers to. */
import type { ListingLine } from "../protocol/results";
import { isLabel } from "./lineKinds";

/** The names that compilers make up. gcc's `CSWTCH` is a table that it made from a `switch`. */
export const GENERATED_LABEL = /\.L[.\w$\u0080-\uffff]+|\bCSWTCH\.\d+/g;

/** Inline assembly can give a label any name, or a number: `1b` is the last `1:` before, and `1f` the next. */
const WRITTEN_TARGET = /^(?:(?:j\w+|loop\w*|xbegin) ([.\w$\u0080-\uffff]+)|call\w? (\d+[bf]))$/;

/** The label that an instruction jumps to, or that a table holds or an instruction reads. */
export function labelIn(text: string): string | undefined {
  if (isLabel(text) || text.includes('"')) return undefined;
  return text.match(GENERATED_LABEL)?.[0] ?? WRITTEN_TARGET.exec(text)?.slice(1).find(Boolean);
}

/** For each line, the place among `lines` of the label that it refers to. Where a name repeats, the next one counts. */
export function targetsOf(lines: readonly Pick<ListingLine, "text">[]): (number | undefined)[] {
  const places = new Map<string, number[]>();
  lines.forEach(({ text }, at) => {
    if (!isLabel(text)) return;
    const name = text.slice(0, -1);
    places.set(name, [...(places.get(name) ?? []), at]);
  });
  return lines.map(({ text }, at) => {
    const name = labelIn(text) ?? "";
    const [, number, direction] = /^(\d+)([bf])$/.exec(name) ?? [];
    const candidates = places.get(number ?? name) ?? [];
    const next = candidates.find((place) => place > at);
    const previous = candidates.findLast((place) => place < at);
    if (direction === undefined) return next ?? previous;
    return direction === "f" ? next : previous;
  });
}
