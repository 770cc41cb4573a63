// Finds the `asm` statements in a compiler's output, and puts their text in the form that the rest of the output has.
// The text of one `asm` statement is called a block.
import type { AssemblerSyntax } from "../instructionSet";
import { isDirective, isLabel, labelName } from "../lineKinds";

/** The lines around each block, once it has been rewritten. */
export const BLOCK_START = "#APP";
export const BLOCK_END = "#NO_APP";

const STRING = /"(?:\\.|[^"\\\n])*"|'\\?.'/;
const BLOCK_COMMENT = /\/\*[^]*?\*\//;
const LEADING_LABEL = /^("[^"]*"|[.\w$\u0080-\uffff]+) ?:(?!:)/;
/** A `.rept` that would come to more lines than this is left as it is. */
const MAX_REPEATED_LINES = 256;

/** Matches a block in any of the three ways that compilers mark one. Each has a group for the block's text. */
function blockPattern({ commentStart: comment }: AssemblerSyntax): RegExp {
  const mark = `(?:#|${comment})`;
  const alternatives = [
    // gcc, inside a function. One pair of `#APP` and `#NO_APP` may hold several of these.
    String.raw`^(?:#APP\n)?${comment} \d+ ".*" 1\n([^]*?)^${comment} 0 "" 2$`,
    // clang inside a function, and gcc outside one, where the end of the code also ends the block.
    String.raw`^\t?${mark}APP\n([^]*?)(?:^\t?${mark}NO_APP$|(?=^\.Letext0:)|(?![^]))`,
    // clang outside a function.
    String.raw`${comment} Start of file scope inline assembly\n([^]*?)${comment} End of file scope inline assembly`,
  ];
  return new RegExp(alternatives.join("|"), "gm");
}

/** Removes the comments, and starts a new line at each `;`. Strings may hold either, and are kept as they are. */
function linesIn(block: string, { commentStart }: AssemblerSyntax): string[] {
  const token = new RegExp(`(${STRING.source})|${BLOCK_COMMENT.source}|${commentStart}.*|;`, "g");
  const separated = block.replace(token, (found, string: string | undefined) => {
    if (string !== undefined) return string;
    return found === ";" ? "\n" : " ";
  });
  return separated.split("\n");
}

/** Splits `1: 2: nop` into its labels and the rest. */
function splitLabels(line: string): { labels: string[]; rest: string } {
  const labels: string[] = [];
  let rest = line.trim();
  let match = LEADING_LABEL.exec(rest);
  while (match) {
    labels.push(`${match[1]}:`);
    rest = rest.slice(match[0].length).trim();
    match = LEADING_LABEL.exec(rest);
  }
  return { labels, rest };
}

/** One label, directive or instruction in each, with no comments. A prefix joins the instruction that follows it. */
export function statementsIn(block: string, assembler: AssemblerSyntax): string[] {
  const statements: string[] = [];
  for (const line of linesIn(block, assembler)) {
    const { labels, rest } = splitLabels(line);
    for (const label of labels) statements.push(label);
    if (rest === "") continue;
    // The spaces in a string count, so there only the gap after the first word is tidied.
    const text = rest.includes('"') ? rest.replace(/\s+/, " ") : rest.replace(/\s+/g, " ");
    const previous = statements.at(-1) ?? "";
    if (assembler.isPrefix(previous.toLowerCase()) && !isDirective(text)) {
      statements[statements.length - 1] = `${previous} ${text}`;
    } else {
      statements.push(text);
    }
  }
  return statements;
}

/** What a repetition comes to, if it is a short `.rept` with a plain count and no macro's arguments. */
function expandRepetition([opening = "", ...body]: readonly string[]): string[] | undefined {
  const count = /^\.rept (0|[1-9]\d*)$/.exec(opening)?.[1];
  if (count === undefined || body.some((line) => line.includes("\\"))) return undefined;
  if (Number(count) * Math.max(1, body.length) > MAX_REPEATED_LINES) return undefined;
  return Array.from({ length: Number(count) }, () => body).flat();
}

/** Writes out each short `.rept`, as clang does, so that the instructions in it are counted and compared. */
function withRepetitionsExpanded(statements: readonly string[]): string[] {
  const result: string[] = [];
  const openRepetitions: number[] = [];
  for (const text of statements) {
    if (/^\.(rept|irpc?) /.test(text)) openRepetitions.push(result.length);
    const start = text === ".endr" ? openRepetitions.pop() : undefined;
    const expansion = start === undefined ? undefined : expandRepetition(result.slice(start));
    if (start !== undefined && expansion) result.splice(start, Infinity, ...expansion);
    else result.push(text);
  }
  return result;
}

/** clang renames a numbered label, such as `1:`, to one like `.Ltmp7:`. This numbers a block's labels again, from 1. */
function withNumberedLabels(statements: readonly string[], assembly: string): string[] {
  const block = statements.join("\n");
  const isUsedOnlyInBlock = (name: string): boolean => {
    const use = new RegExp(`\\${name}\\b`, "g");
    return block.match(use)?.length === assembly.match(use)?.length;
  };
  const renamedLabels = statements.filter((text) => /^\.Ltmp\d+:$/.test(text)).map(labelName);
  const labels = renamedLabels.filter(isUsedOnlyInBlock);

  return statements.map((text, index) =>
    text.replace(/\.Ltmp\d+\b/g, (name) => {
      if (!labels.includes(name)) return name;
      const number = labels.indexOf(name) + 1;
      if (isLabel(text)) return String(number);
      const isBackwards = statements.indexOf(`${name}:`) < index;
      return `${number}${isBackwards ? "b" : "f"}`;
    }),
  );
}

/** Only one of the three groups of `blockPattern` takes part in a match. */
const blockTextOf = (match: readonly unknown[]): string => match.slice(1, 4).join("");

/** The statements of each block. */
export function blocksIn(assembly: string, assembler: AssemblerSyntax): string[][] {
  return [...assembly.matchAll(blockPattern(assembler))].map((match) => statementsIn(blockTextOf(match), assembler));
}

/** Replaces each block with a line for each statement that `rewrite` gives, between `BLOCK_START` and `BLOCK_END`. */
export function rewriteBlocks(
  assembly: string,
  assembler: AssemblerSyntax,
  rewrite: (statements: string[]) => string[],
): string {
  return assembly.replace(blockPattern(assembler), (...match: unknown[]) => {
    const statements = rewrite(statementsIn(blockTextOf(match), assembler));
    return ["", BLOCK_START, ...statements, BLOCK_END].join("\n");
  });
}

/** The same assembly, with its blocks written in the same way whichever compiler it came from. */
export function withNormalisedBlocks(assembly: string, assembler: AssemblerSyntax): string {
  return rewriteBlocks(assembly, assembler, (statements) =>
    withRepetitionsExpanded(withNumberedLabels(statements, assembly)),
  );
}
