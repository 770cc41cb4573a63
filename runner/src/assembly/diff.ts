import { diffArrays } from "diff";
import { labelIn } from "./flow";
import { parseInstruction, REGISTER, registerBytes } from "./instruction";
import type { SheetLine } from "./sheet";

/** Places on the two sheets. */
export interface DiffRow {
  changed: boolean;
  left: number | undefined;
  right: number | undefined;
}

/** Past this many edits two listings have little in common, and aligning them would stall the page. */
const MOST_EDITS = 2000;

/** Keeps each register's width, and whether the instruction names it twice. The stack pointer has no stand-in. */
function withoutRegisters(text: string): string {
  const seen: string[] = [];
  return text.replace(REGISTER, (name) => {
    if (!seen.includes(name)) seen.push(name);
    return name === "rsp" ? name : `<${registerBytes(name)}:${seen.indexOf(name)}>`;
  });
}

/** What must be equal for two lines to be the same: not a label's number, nor one compiler's way of spelling. */
function essenceOf(line: SheetLine, sheet: readonly SheetLine[], ignoreRegisters: boolean): string {
  let constant = "";
  for (let at = (line.target ?? NaN) + 1; sheet[at]?.kind === "data" && sheet[at]?.target === undefined; at++)
    constant += sheet[at]?.text;
  const value = sheet[line.target ?? NaN]?.comment ?? constant;
  const text = line.text.replace(/\.L[\w.$]+/g, () => `.L${value}`);
  if (line.kind === "heading") return text.replace(/^.*(?=\[clone)/, "");
  if (line.kind !== "instruction") return text;
  const { prefixes, mnemonic, operands } = parseInstruction(text);
  const spelt = operands.map(
    ({ kind, text: operand, bytes }) => `${kind}${bytes ?? ""} ${operand.replace(/\b(\d)\*(\w+)/, "$2*$1")}`,
  );
  // The JVM's addresses differ from run to run.
  const whole = [...prefixes, mnemonic.replace(/^sal$/, "shl"), ...spelt]
    .join()
    .replace(/0x7[\da-f]{11}\b/g, "address");
  return ignoreRegisters ? withoutRegisters(whole) : whole;
}

export function diffSheets(
  left: readonly SheetLine[],
  right: readonly SheetLine[],
  ignoreRegisters = false,
): DiffRow[] {
  const [before = [], after = []] = [left, right].map((sheet) =>
    sheet.map((line) => essenceOf(line, sheet, ignoreRegisters)),
  );
  const rows: DiffRow[] = [];
  let [leftAt, rightAt] = [0, 0];
  const add = (leftCount: number, rightCount: number, changed: boolean): void => {
    for (let row = 0; row < Math.max(leftCount, rightCount); row++) {
      rows.push({
        changed,
        left: row < leftCount ? leftAt++ : undefined,
        right: row < rightCount ? rightAt++ : undefined,
      });
    }
  };
  let [removed, added] = [0, 0];
  for (const change of diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? []) {
    if (change.removed) removed += change.count;
    else if (change.added) added += change.count;
    else {
      add(removed, added, true);
      add(change.count, change.count, false);
      [removed, added] = [0, 0];
    }
  }
  add(left.length - leftAt, right.length - rightAt, true);

  // Labels' numbers were ignored, so a jump to another place looks the same until the labels have been paired.
  const partners = new Map(rows.filter(({ changed }) => !changed).map((row) => [row.left, row.right]));
  const paired = new Set(partners.values());
  for (const row of rows) {
    const [from, to] = [left[row.left ?? NaN], right[row.right ?? NaN]];
    const jumps = from && /^(j|if|goto)/.test(from.text) && labelIn(from.text) !== undefined;
    if (jumps && partners.has(from.target) && paired.has(to?.target) && partners.get(from.target) !== to?.target)
      row.changed = true;
  }
  return rows;
}

/** The same rows in one column: of each run of changes, the removals and then the additions. */
export function unified(rows: readonly DiffRow[]): DiffRow[] {
  const single: DiffRow[] = [];
  let added: DiffRow[] = [];
  for (const row of rows) {
    if (!row.changed) {
      single.push(...added, row);
      added = [];
      continue;
    }
    if (row.left !== undefined) single.push({ ...row, right: undefined });
    if (row.right !== undefined) added.push({ ...row, left: undefined });
  }
  return [...single, ...added];
}
