/** Finds the `asm` statements in a compiler's output, and puts their text in the form that the rest of it has. */
import { isDirective, isLabel } from "../lineKinds";
import { PREFIX } from "../x86/instruction";
import { inIntelSyntax } from "../x86/intelSyntax";

/** The lines around each block, once it has been rewritten. */
export const BLOCK_START = "#APP";
export const BLOCK_END = "#NO_APP";

const BLOCK = new RegExp(
  [
    // gcc, inside a function. One pair of `#APP` and `#NO_APP` may hold several of these.
    /^(?:#APP\n)?# \d+ ".*" 1\n([^]*?)^# 0 "" 2$/,
    // clang inside a function, and gcc outside one, where the end of the code also ends the block.
    /^\t?#APP\n([^]*?)(?:^\t?#NO_APP$|(?=^\.Letext0:)|(?![^]))/,
    /# Start of file scope inline assembly\n([^]*?)# End of file scope inline assembly/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);
const STRING_COMMENT_OR_SEPARATOR = /"(?:\\.|[^"\\\n])*"|'\\?.'|\/\*[^]*?\*\/|#.*|;/g;
const LEADING_LABEL = /^("[^"]*"|[.\w$\u0080-\uffff]+) ?:(?!:)/;
const MOST_REPEATED_LINES = 256;

/** One label, directive or instruction in each, with no comments. A prefix joins the instruction that follows it. */
export function statementsIn(block: string): string[] {
  const separated = block.replace(STRING_COMMENT_OR_SEPARATOR, (found) => {
    if (found === ";") return "\n";
    return /^["']/.test(found) ? found : " ";
  });
  const statements: string[] = [];
  for (const line of separated.split("\n")) {
    let rest = line.trim();
    for (let label; (label = LEADING_LABEL.exec(rest)); rest = rest.slice(label[0].length).trim()) {
      statements.push(`${label[1]}:`);
    }
    if (rest === "") continue;
    const text = rest.includes('"') ? rest.replace(/\s+/, " ") : rest.replace(/\s+/g, " ");
    const followsPrefix = PREFIX.test(statements.at(-1)?.toLowerCase() ?? "") && !isDirective(text);
    statements.push(followsPrefix ? `${statements.pop()} ${text}` : text);
  }
  return statements;
}

/** Writes out each short `.rept`, as clang does, so that the instructions in it are counted and compared. */
function withRepeatsExpanded(statements: readonly string[]): string[] {
  const expanded: string[] = [];
  const openings: number[] = [];
  for (const text of statements) {
    if (/^\.(rept|irpc?) /.test(text)) openings.push(expanded.length);
    const start = text === ".endr" ? openings.pop() : undefined;
    const [opening = "", ...body] = start === undefined ? [] : expanded.slice(start);
    const count = Number(/^\.rept (0|[1-9]\d*)$/.exec(opening)?.[1]);
    const isShort = count * Math.max(1, body.length) <= MOST_REPEATED_LINES;
    if (start === undefined || !isShort || body.some((line) => line.includes("\\"))) expanded.push(text);
    else expanded.splice(start, Infinity, ...Array<string[]>(count).fill(body).flat());
  }
  return expanded;
}

/** clang renames a numbered label, such as `1:`, to one like `.Ltmp7:`. This numbers a block's labels again, from 1. */
function withNumberedLabels(statements: readonly string[], assembly: string): string[] {
  const uses = (text: string, name: string): number => text.split(new RegExp(`\\${name}\\b`)).length;
  const block = statements.join("\n");
  const labels = statements
    .filter((text) => /^\.Ltmp\d+:$/.test(text))
    .map((text) => text.slice(0, -1))
    .filter((name) => uses(block, name) === uses(assembly, name));
  return statements.map((text, at) =>
    text.replace(/\.Ltmp\d+\b/g, (name) => {
      if (!labels.includes(name)) return name;
      const number = labels.indexOf(name) + 1;
      if (isLabel(text)) return String(number);
      return `${number}${statements.indexOf(`${name}:`) < at ? "b" : "f"}`;
    }),
  );
}

const blockOf = (groups: readonly unknown[]): string => groups.slice(1, 4).join("");

export function inlineBlocks(assembly: string): string[][] {
  return [...assembly.matchAll(BLOCK)].map((match) => statementsIn(blockOf(match)));
}

function rewriteBlocks(assembly: string, rewrite: (statements: string[]) => string[]): string {
  return assembly.replace(BLOCK, (...match: unknown[]) =>
    ["", BLOCK_START, ...rewrite(statementsIn(blockOf(match))), BLOCK_END].join("\n"),
  );
}

/** The same assembly, with a line for each statement of a block, between `BLOCK_START` and `BLOCK_END`. */
export function withPlainBlocks(assembly: string): string {
  return rewriteBlocks(assembly, (statements) => withRepeatsExpanded(withNumberedLabels(statements, assembly)));
}

/** Whether the compiler may have filled in an operand, which it writes differently in each syntax. */
export function hasInlineOperands(assembly: string): boolean {
  const isDeclaration = (text: string): boolean => /^\.(globl|p2align|(push)?section)\b/.test(text);
  return inlineBlocks(assembly)
    .flat()
    .some((text) => text.includes(" ") && !isDeclaration(text));
}

/** Translates statements in order, since a directive can change how the later ones are read. */
class Translator {
  private readonly macros = new Set<string>();
  private alreadyIntel = false;

  translate(text: string): string[] {
    const [word = "", name = ""] = text.split(/[ ,]+/);
    if (word === ".intel_syntax" || word === ".att_syntax") {
      this.alreadyIntel = word === ".intel_syntax";
      return [];
    }
    if (word === ".macro") this.macros.add(name);
    const isAssignment = /^\S+ ?=/.test(text);
    // A macro's arguments, and the lines that use them, mean nothing until the assembler has put them together.
    const isMacroText = this.macros.has(word) || text.includes("\\");
    if (isLabel(text) || isDirective(text) || isAssignment || isMacroText) return [text];
    return [this.alreadyIntel ? text.replace(/%(?=[a-z])/g, "") : inIntelSyntax(text)];
  }
}

/**
 * gcc copies an `asm` statement's text unread, so its Intel output has Intel's operands in AT&T's order. This puts a
 * translation of each block of its AT&T output in their place. Undefined if the two do not have the same blocks.
 */
export function withTranslatedBlocks(intel: string, att: string): string | undefined {
  const blocks = inlineBlocks(att);
  if (blocks.length !== inlineBlocks(intel).length) return undefined;
  const translator = new Translator();
  return rewriteBlocks(intel, () => (blocks.shift() ?? []).flatMap((text) => translator.translate(text)));
}
