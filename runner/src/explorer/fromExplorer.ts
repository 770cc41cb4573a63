// Turns what Compiler Explorer answers into our functions and diagnostics.
import { stripVTControlCharacters } from "node:util";
import { constantLines } from "../assembly/data/constantLines";
import type { NativeInstructionSet } from "../assembly/instructionSet";
import { labelIn } from "../assembly/labels";
import { isDirective, isLabel, labelName } from "../assembly/lineKinds";
import { normaliseLine } from "../assembly/native/parser";
import type { Diagnostic, ListedFunction, ListingLine } from "../protocol/results";
import type { TheirResult } from "./messages";

type TheirLine = TheirResult["asm"][number];
/** By label, the directives that follow it. */
type DataByLabel = Map<string, string[]>;

/** A label at the left margin that is neither the compiler's nor a number. */
const FUNCTION_HEADING = /^(?!\.L|\d+:)(\S.*?):\s*(#.*)?$/;
/** Initialisers, the compiler's helpers and the libraries' functions, perhaps after a return type. */
const NOT_OWN = /^(_GLOBAL__|__static_init|__cxx_global|__clang_|(\S+ )?(std|__gnu_cxx|benchmark)::)/;
/** gcc's `f() [clone .cold]` or clang's `f() (.cold.1)`. */
const CLONE_NAME = /^(.*?) (\[clone |\(\.cold)/;

function textOf({ text }: TheirLine, { assembler }: NativeInstructionSet): string {
  // Names are already demangled, and the `#` in `{lambda()#1}` starts no comment.
  if (text.includes("{lambda")) return text.trim().replace(/\s+/g, " ");
  return normaliseLine(text, assembler);
}

function sourceLineOf({ source }: TheirLine): number | null {
  if (!source?.line) return null;
  const isInMainFile = !source.file || source.mainsource;
  return isInMainFile ? source.line : null;
}

function parseLines(
  asm: readonly TheirLine[],
  file: string,
  instructionSet: NativeInstructionSet,
): { functions: ListedFunction[]; data: DataByLabel } {
  const functions: ListedFunction[] = [];
  const data: DataByLabel = new Map();
  let lastLabel = "";
  for (const line of asm) {
    const heading = FUNCTION_HEADING.exec(line.text)?.[1];
    const text = textOf(line, instructionSet);
    if (heading !== undefined) {
      lastLabel = heading.replace(/^"(.*)"$/, "$1");
      functions.push({ name: lastLabel, file, lines: [] });
    } else if (isDirective(text)) {
      data.set(lastLabel, [...(data.get(lastLabel) ?? []), text]);
    } else if (text !== "") {
      if (isLabel(text)) lastLabel = labelName(text);
      functions.at(-1)?.lines.push({ text, sourceLine: sourceLineOf(line) });
    }
  }
  return { functions, data };
}

function constantsOf(
  { lines }: ListedFunction,
  data: DataByLabel,
  instructionSet: NativeInstructionSet,
): ListingLine[] {
  const texts = lines.map(({ text }) => text);
  const labels = new Set(texts.flatMap((text) => labelIn(text, instructionSet) ?? []));
  return [...labels].flatMap((label) => {
    const directives = data.get(label);
    if (!directives) return [];
    const readers = texts.filter((text) => labelIn(text, instructionSet) === label);
    return constantLines(label, directives, readers, instructionSet);
  });
}

/** Compiler Explorer's flat lines as functions: those with a line in the learner's file, and their constants. */
export function functionsFrom(
  asm: readonly TheirLine[],
  file: string,
  instructionSet: NativeInstructionSet,
): ListedFunction[] {
  const { functions, data } = parseLines(asm, file, instructionSet);
  const isOwn = ({ name, lines }: ListedFunction): boolean =>
    !NOT_OWN.test(name) && lines.some(({ sourceLine }) => sourceLine !== null);
  const isDataLabel = ({ text }: ListingLine): boolean => isLabel(text) && data.has(labelName(text));

  return functions.filter(isOwn).map((parsed) => {
    const listed: ListedFunction = { ...parsed, lines: parsed.lines.filter((line) => !isDataLabel(line)) };
    const parent = CLONE_NAME.exec(parsed.name)?.[1];
    if (parent) listed.parent = parent;
    const constants = constantsOf(parsed, data, instructionSet);
    if (constants.length > 0) listed.data = constants;
    return listed;
  });
}

export function diagnosticsFrom(stderr: TheirResult["stderr"], file: string): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const { tag } of stderr) {
    if (!tag?.line) continue;
    const [, label, message] = /^(?:fatal )?(error|warning): (.*)/s.exec(stripVTControlCharacters(tag.text)) ?? [];
    if (message === undefined) continue;
    const severity = label === "warning" ? "warning" : "error";
    diagnostics.push({ file, line: Math.trunc(tag.line), column: Math.trunc(tag.column || 1), severity, message });
  }
  return diagnostics;
}
