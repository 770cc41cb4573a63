// What is particular to x86-64 in the assembly that gcc and clang write.
import type { AssemblerSyntax } from "../instructionSet";
import { firstWord } from "../lineKinds";
import { isPrefix } from "./instruction";
import { toIntelSyntax } from "./intelSyntax";

/** gcc writes `8[rdi]` where clang writes `[rdi + 8]`. */
const OFFSET_BEFORE_BRACKETS = /(?<=[ [])(-?)(\d+)\[([^\]]+)\]/;
/** Arithmetic, moves and broadcasts of floating point. The last letter is `s` for float and `d` for double. */
const FLOAT_INSTRUCTION = /^v?(?:(?:mov|add|sub|mul|div|min|max|u?comi|fn?m\w+)[sp]|broadcasts)([sd]) /;
const READS_EIGHT_BYTES = /^v?(movq|movddup|pbroadcastq|[a-z\d]+sd)$/;
/** These end in `sd` without reading one double: packed integers, such as `pminsd`, and conversions. */
const FALSE_DOUBLE = /^v?(p[^b]|cvt)/;
const READS_FOUR_BYTES = /^v?(movd|pbroadcastd|(?!cvt)[a-z\d]+ss)$/;

function moveOffsetIntoBrackets(text: string): string {
  return text.replace(OFFSET_BEFORE_BRACKETS, (_, minus: string, offset: string, base: string) =>
    offset === "0" ? `[${base}]` : `[${base}${minus || "+"}${offset}]`,
  );
}

function bytesReadBy(text: string): number | undefined {
  const mnemonic = firstWord(text);
  if (READS_EIGHT_BYTES.test(mnemonic) && !FALSE_DOUBLE.test(mnemonic)) return 8;
  return READS_FOUR_BYTES.test(mnemonic) ? 4 : undefined;
}

function floatTypeReadBy(text: string): "float" | "double" | undefined {
  const lastLetter = FLOAT_INSTRUCTION.exec(text)?.[1];
  if (lastLetter === undefined) return undefined;
  return lastLetter === "s" ? "float" : "double";
}

export const assembler: AssemblerSyntax = {
  commentStart: "#",
  addressDirective: ".quad",
  normalise: moveOffsetIntoBrackets,
  isPrefix,
  bytesReadBy,
  floatTypeReadBy,
  toIntelSyntax,
};
