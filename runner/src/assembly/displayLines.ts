import type { ListedFunction, ListingLine } from "../protocol/results";
import { flowOf } from "./loops";
import { isDirective, isLabel } from "./lineKinds";
import { targetsOf } from "./labels";

/** A line as it is read: in its function, and among that function's loops. */
export interface DisplayLine extends ListingLine {
  kind: "heading" | "label" | "instruction" | "directive" | "data";
  owner: ListedFunction;
  depth: number;
  timed: boolean;
  /** The place on the sheet of the label that it names. */
  target?: number | undefined;
}

/** What a listing of C2's code calls a benchmark, whose machine code is inside the loop that JMH wrote for it. */
export const IN_JMH_LOOP = " in JMH's loop";

function kindInCode(text: string): DisplayLine["kind"] {
  if (isLabel(text)) return "label";
  return isDirective(text) ? "directive" : "instruction";
}

/** Functions one after another, each followed by its cold parts and clones, and each of those by its data. */
export function displayLinesOf(chosen: readonly ListedFunction[], all: readonly ListedFunction[]): DisplayLine[] {
  const sheet: DisplayLine[] = [];
  for (const root of chosen) {
    const start = sheet.length;
    const family = [root, ...all.filter(({ parent }) => parent === root.name)];
    for (const owner of family) {
      const { lines, data = [], name } = owner;
      const { depths, timed } = flowOf(lines, data, name.endsWith(IN_JMH_LOOP));
      const outside = { owner, depth: 0, timed: false };
      if (chosen.length > 1 || owner !== root)
        sheet.push({ ...outside, kind: "heading", text: name, sourceLine: null });
      lines.forEach((line, at) => {
        sheet.push({
          ...line,
          owner,
          kind: kindInCode(line.text),
          depth: depths[at] ?? 0,
          timed: timed.has(at),
        });
      });
      for (const line of data) sheet.push({ ...line, ...outside, kind: isLabel(line.text) ? "label" : "data" });
    }
    const own = sheet.slice(start);
    const targets = targetsOf(own);
    own.forEach((line, at) => {
      const target = targets[at];
      line.target = target === undefined ? undefined : start + target;
    });
  }
  return sheet;
}
