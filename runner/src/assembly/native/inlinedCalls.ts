// Reads from the debugging information which code came from which inlined call.
//
// It reads the comments that clang always writes beside DWARF, and gcc does with `-dA`. That needs DWARF 4, as version
// 5 would hide the labels behind tables of indices.
import type { AssemblerSyntax } from "../instructionSet";

/** The code between two labels. */
export type CodeRange = [from: string, to: string];

export interface InlinedCall {
  /** The call's file, by its number in `.file`. */
  fileNumber: number;
  line: number;
  ranges: CodeRange[];
}

/** The section `.debug_ranges`: lists of pairs of labels, each list ended by a zero. */
interface RangeTable {
  entries: string[];
  /** By each of the section's own labels, the index of the entry that follows it. */
  listStarts: Map<string, number>;
}

const ENTRY_BYTES = 8;
const RANGES_SECTION = /\.section\s+\.debug_ranges.*\n([^]*?)(?=\.section|$)/;

function parseRangeTable(debugInfo: string, { addressDirective }: AssemblerSyntax): RangeTable {
  const [, section = ""] = RANGES_SECTION.exec(debugInfo) ?? [];
  const labelOrEntry = new RegExp(String.raw`^(\.L\w+):|^\s*${addressDirective}\s+(\S+)`, "gm");
  const table: RangeTable = { entries: [], listStarts: new Map() };
  for (const [, label, entry = ""] of section.matchAll(labelOrEntry)) {
    if (label) table.listStarts.set(label, table.entries.length);
    // An entry may be written as a distance from another label, as in `.LBB4-.Ltext0`.
    else table.entries.push(entry.replace(/-\.L.*/, ""));
  }
  return table;
}

/** `reference` is a label in the table, perhaps with an offset in bytes, as in `.Ldebug_ranges0+0x30`. */
function rangesAt(reference: string, { entries, listStarts }: RangeTable): CodeRange[] {
  const [label = "", offset = "0"] = reference.split("+");
  const start = listStarts.get(label);
  if (start === undefined) return [];
  const ranges: CodeRange[] = [];
  for (let index = start + Number(offset) / ENTRY_BYTES; ; index += 2) {
    const from = entries[index];
    if (!from || from === "0") return ranges;
    ranges.push([from, entries[index + 1] ?? ""]);
  }
}

/** A call has either one range of its own, or a list of them in the table. */
function rangesOf(attributes: ReadonlyMap<string, string>, table: RangeTable): CodeRange[] {
  const low = attributes.get("low_pc");
  const high = attributes.get("high_pc");
  // The end is written as a length, as in `.LBE4-.LBB4`.
  if (low && high) return [[low, high.replace(/-.*/, "")]];
  return rangesAt(attributes.get("ranges") ?? "", table);
}

/** Outer calls come before the calls that were inlined into them. */
export function inlinedCalls(debugInfo: string, assembler: AssemblerSyntax): InlinedCall[] {
  const table = parseRangeTable(debugInfo, assembler);
  const attributeMark = `${assembler.commentStart} DW_AT_`;
  const record = new RegExp(
    String.raw`(?:DIE|Abbrev).*DW_TAG_inlined_subroutine\)?\n((?:.*${attributeMark}.*\n)+)`,
    "g",
  );
  // Such as `.byte 0x1  # DW_AT_call_file`.
  const attribute = new RegExp(String.raw`^\s*\.\w+\s+(\S+)\s+${attributeMark}(\w+)`, "gm");

  return [...debugInfo.matchAll(record)].map(([, rows = ""]) => {
    const attributes = new Map<string, string>();
    for (const [, value = "", name = ""] of rows.matchAll(attribute)) attributes.set(name, value);
    return {
      fileNumber: Number(attributes.get("call_file")),
      line: Number(attributes.get("call_line")),
      ranges: rangesOf(attributes, table),
    };
  });
}
