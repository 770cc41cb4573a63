/** A call that was inlined, and the stretches of code that came of it, from label to label. */
export interface InlinedCall {
  /** Its number in `.file`. */
  file: number;
  line: number;
  spans: [from: string, to: string][];
}

const ENTRY_BYTES = 8;

/** The labels of `.debug_ranges`, and where each of its own labels points among them. */
function rangeTable(debug: string): { entries: string[]; starts: Map<string, number> } {
  const [, section = ""] = /\.section\s+\.debug_ranges.*\n([^]*?)(?=\.section|$)/.exec(debug) ?? [];
  const entries: string[] = [];
  const starts = new Map<string, number>();
  for (const [, label, value] of section.matchAll(/^(\.L\w+):|^\s*\.quad\s+(\S+)/gm)) {
    if (label) starts.set(label, entries.length);
    else entries.push(value?.replace(/-\.L.*/, "") ?? "");
  }
  return { entries, starts };
}

/**
 * The inlined calls in DWARF 4, outer ones first, read from the comments that clang always writes beside it and gcc
 * does with `-dA`. Version 5 would hide the labels behind tables of indices.
 */
export function inlinedCalls(debug: string): InlinedCall[] {
  const { entries, starts } = rangeTable(debug);
  const spansAt = (reference: string): InlinedCall["spans"] => {
    const [label = "", offset = "0"] = reference.split("+");
    const spans: InlinedCall["spans"] = [];
    for (
      let at = (starts.get(label) ?? NaN) + Number(offset) / ENTRY_BYTES;
      entries[at] && entries[at] !== "0";
      at += 2
    ) {
      spans.push([entries[at] as string, entries[at + 1] ?? ""]);
    }
    return spans;
  };
  const records = debug.matchAll(/(?:DIE|Abbrev).*DW_TAG_inlined_subroutine\)?\n((?:.*# DW_AT_.*\n)+)/g);
  return [...records].map(([, record = ""]) => {
    const values = new Map(
      [...record.matchAll(/^\s*\.\w+\s+(\S+)\s+# DW_AT_(\w+)/gm)].map(([, value = "", name]) => [name, value]),
    );
    const low = values.get("low_pc");
    const high = values.get("high_pc");
    const ranges = values.get("ranges");
    const spans: InlinedCall["spans"] = low && high ? [[low, high.replace(/-.*/, "")]] : spansAt(ranges ?? "");
    return { file: Number(values.get("call_file")), line: Number(values.get("call_line")), spans };
  });
}
