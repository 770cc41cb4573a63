import type { ListingLine } from "../protocol/results";

const MOST_LINES = 64;
const LONGEST_LINE = 200;
const BYTES: Record<string, number> = { ".long": 4, ".quad": 8 };

/** What the directives hold as numbers of that width, if they are all plain integers. */
function floatsIn(directives: readonly string[], bytes: 4 | 8): number[] {
  const view = new DataView(new ArrayBuffer(8 * directives.length));
  let size = 0;
  for (const directive of directives) {
    const [word = "", value = ""] = directive.split(" ");
    const width = BYTES[word];
    if (!width || !/^(-?\d+|0x[\da-f]+)$/.test(value)) return [];
    if (width === 4) view.setInt32(size, Number(BigInt.asIntN(32, BigInt(value))), true);
    else view.setBigInt64(size, BigInt.asIntN(64, BigInt(value)), true);
    size += width;
  }
  return Array.from({ length: Math.floor(size / bytes) }, (_, at) =>
    bytes === 4 ? Number(view.getFloat32(4 * at, true).toPrecision(7)) : view.getFloat64(8 * at, true),
  );
}

/** A constant's lines. Compilers write floating point as integers, so `users`, its instructions, say how to read it. */
export function constantLines(label: string, directives: readonly string[], users: readonly string[]): ListingLine[] {
  const type = users
    .map((text) => /^v?(?:(?:mov|add|sub|mul|div|min|max|u?comi|fn?m\w+)[sp]|broadcasts)([sd]) /.exec(text)?.[1])
    .find(Boolean);
  const floats = type && directives.length <= 16 ? floatsIn(directives, type === "s" ? 4 : 8) : [];
  const believable = floats.length > 0 && floats.every((value) => value === 0 || Math.abs(value) > 1e-30);
  const comment = believable ? `${type === "s" ? "float" : "double"} ${floats.join(", ")}` : undefined;
  const lines = directives
    .slice(0, MOST_LINES)
    .map((text): ListingLine => ({ text: text.slice(0, LONGEST_LINE), sourceLine: null }));
  const last = lines.at(-1);
  if (last && directives.length > MOST_LINES) last.comment = `and ${directives.length - MOST_LINES} more`;
  return [{ text: `${label}:`, sourceLine: null, ...(comment && { comment }) }, ...lines];
}
