/** Turns the directives of a constant or a variable into the lines that a listing shows. */
import type { ListingLine } from "../../protocol/results";
import { digestOf } from "./digests";
import { labelIn } from "../labels";
import { valueOf } from "./values";

const MOST_LINES = 64;
/** Loops are found, and jumps compared, through every entry of a jump table. */
const MOST_LINES_WITH_LABELS = 4096;
const LONGEST_LINE = 200;
const MOST_FLOAT_LINES = 16;

/** What the directives hold as floating-point numbers of that width, if they are all plain integers. */
function floatsIn(directives: readonly string[], width: 4 | 8): number[] {
  const values = directives.map((text) => (/^\.(long|quad) /.test(text) ? valueOf(text) : undefined));
  if (!values.every((value) => value !== undefined)) return [];
  const view = new DataView(Uint8Array.from(values.flatMap(({ bytes }) => bytes)).buffer);
  return Array.from({ length: Math.floor(view.byteLength / width) }, (_, at) =>
    width === 4 ? Number(view.getFloat32(4 * at, true).toPrecision(7)) : view.getFloat64(8 * at, true),
  );
}

/** Compilers write floating point as integers, so `users`, the instructions that read it, say what it is. */
function floatComment(directives: readonly string[], users: readonly string[]): string | undefined {
  const type = users
    .map((text) => /^v?(?:(?:mov|add|sub|mul|div|min|max|u?comi|fn?m\w+)[sp]|broadcasts)([sd]) /.exec(text)?.[1])
    .find(Boolean);
  if (!type || directives.length > MOST_FLOAT_LINES) return undefined;
  const floats = floatsIn(directives, type === "s" ? 4 : 8);
  const believable = floats.length > 0 && floats.every((value) => value === 0 || Math.abs(value) > 1e-30);
  return believable ? `${type === "s" ? "float" : "double"} ${floats.join(", ")}` : undefined;
}

function shortened(text: string): ListingLine {
  if (text.length <= LONGEST_LINE || valueOf(text) === undefined) return { text, sourceLine: null };
  return { text: `${text.slice(0, LONGEST_LINE)}…`, sourceLine: null, digest: digestOf([text]) };
}

/** A line for each directive. What is too long to show is replaced by its digest. */
export function valueLines(directives: readonly string[]): ListingLine[] {
  const most = directives.some((text) => labelIn(text) !== undefined) ? MOST_LINES_WITH_LABELS : MOST_LINES;
  const lines = directives.slice(0, most).map(shortened);
  const rest = directives.slice(most);
  if (rest.length === 0) return lines;
  return [...lines, { text: "…", sourceLine: null, comment: `and ${rest.length} more`, digest: digestOf(rest) }];
}

export function constantLines(label: string, directives: readonly string[], users: readonly string[]): ListingLine[] {
  const comment = floatComment(directives, users);
  return [{ text: `${label}:`, sourceLine: null, ...(comment && { comment }) }, ...valueLines(directives)];
}
