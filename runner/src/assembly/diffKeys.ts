/** Reduces the lines of a sheet to what must be equal for two of them to count as the same. */
import { digestOf, joinDigests } from "./data/digests";
import { isDirective } from "./lineKinds";
import { GENERATED_LABEL, labelIn } from "./labels";
import { REGISTER, registerBytes } from "./x86/registers";
import type { DisplayLine } from "./displayLines";
import { usualSpelling } from "./x86/canonicalForm";
import { isValue } from "./data/values";

/** One line, or several lines of data that are compared as a whole. */
export interface Piece {
  essence: string;
  lines: number;
}

/** Neighbouring lines of data: a constant, a variable, or raw bytes among the instructions. */
interface Run {
  digests: string[];
  whole: string;
}

const holdsBytes = ({ kind, text }: DisplayLine): boolean => kind === "data" || (kind === "directive" && isValue(text));

/** Where a table's entries point is compared later, once the labels have been paired. */
function digestOfLine({ text, digest }: DisplayLine): string {
  return digest ?? digestOf([text.includes('"') ? text : text.replace(GENERATED_LABEL, ".L")]);
}

/** By the place of each run's first line. */
function runsOf(sheet: readonly DisplayLine[]): Map<number, Run> {
  const runs = new Map<number, string[]>();
  let current: string[] | undefined;
  sheet.forEach((line, at) => {
    if (!holdsBytes(line)) {
      current = undefined;
      return;
    }
    if (!current) runs.set(at, (current = []));
    current.push(digestOfLine(line));
  });
  return new Map([...runs].map(([at, digests]) => [at, { digests, whole: joinDigests(digests) }]));
}

/** Keeps each register's width, and whether the instruction names it twice. The stack pointer has no stand-in. */
function withoutRegisters(text: string): string {
  const seen: string[] = [];
  return text.replace(REGISTER, (name) => {
    if (!seen.includes(name)) seen.push(name);
    return name === "rsp" ? name : `<${registerBytes(name)}:${seen.indexOf(name)}>`;
  });
}

/** Not a label's name, nor one compiler's way of spelling. A constant's label stands for the constant's bytes. */
function essenceOf(
  sheet: readonly DisplayLine[],
  at: number,
  runs: Map<number, Run>,
  ignoreRegisters: boolean,
): string {
  const { kind, text, target } = sheet[at] as DisplayLine;
  if (kind === "heading") return text.replace(/^.*(?=\[clone)/, "");
  if (kind === "label") return sheet[at + 1]?.kind === "data" ? text.replace(GENERATED_LABEL, ".L") : "label";
  if (isDirective(text)) return text;
  const label = target === undefined ? undefined : labelIn(text);
  const constant = target !== undefined && sheet[target + 1]?.kind === "data" ? runs.get(target + 1)?.whole : "";
  const start = label === undefined ? -1 : text.lastIndexOf(label);
  const unnamed = label === undefined ? text : `${text.slice(0, start)}.L0${text.slice(start + label.length)}`;
  // The JVM's addresses differ from run to run.
  const spelt = usualSpelling(unnamed.replace(GENERATED_LABEL, ".L").replace(/0x7[\da-f]{11}\b/g, "address"));
  return `${ignoreRegisters ? withoutRegisters(spelt) : spelt} ${constant}`;
}

function piecesOf(
  sheet: readonly DisplayLine[],
  runs: Map<number, Run>,
  otherRuns: Map<number, Run>,
  ignoreRegisters: boolean,
): Piece[] {
  const shared = new Set([...otherRuns.values()].map(({ whole }) => whole));
  const pieces: Piece[] = [];
  for (let at = 0; at < sheet.length; at += runs.get(at)?.digests.length ?? 1) {
    const run = runs.get(at);
    if (!run) pieces.push({ essence: essenceOf(sheet, at, runs, ignoreRegisters), lines: 1 });
    else if (shared.has(run.whole)) pieces.push({ essence: run.whole, lines: run.digests.length });
    else pieces.push(...run.digests.map((essence) => ({ essence, lines: 1 })));
  }
  return pieces;
}

/**
 * Data that both sheets have is one piece, as one may spell it in more lines than the other. Other data has a piece
 * for each line, so that a diff shows which entries differ.
 */
export function piecesOfBoth(
  left: readonly DisplayLine[],
  right: readonly DisplayLine[],
  ignoreRegisters: boolean,
): [Piece[], Piece[]] {
  const leftRuns = runsOf(left);
  const rightRuns = runsOf(right);
  return [piecesOf(left, leftRuns, rightRuns, ignoreRegisters), piecesOf(right, rightRuns, leftRuns, ignoreRegisters)];
}
