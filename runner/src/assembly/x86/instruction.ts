// Reads one x86-64 instruction, in Intel's syntax or AT&T's, into a form that is the same for both.
import { type Address, findAddressBracket, parseAttAddress, parseIntelAddress } from "./addresses";
import { splitOutsideBrackets } from "../symbols/brackets";
import { intelMnemonic, type Mnemonic } from "./mnemonics";
import { isRegister, registerBytes } from "./registers";

export interface Operand {
  kind: "register" | "immediate" | "memory" | "name" | "rounding";
  /** As it was written, less its size, its decorations and AT&T's `%`, `$` and `*`. */
  text: string;
  /** Of a register, or of memory where the syntax says. */
  bytes?: number | undefined;
  address?: Address;
  /** The AVX-512 register that chooses which lanes are written. */
  mask?: string | undefined;
  /** Whether the other lanes become zero, instead of keeping their values. */
  zeroing?: boolean;
  /** For one value in memory that fills every lane: `1to16`, or empty if the number of lanes was not written. */
  broadcast?: string | undefined;
}

export interface Instruction {
  prefixes: string[];
  /** Intel's, whichever syntax it was in. */
  mnemonic: string;
  /** The destination first. */
  operands: Operand[];
}

const PREFIX = /^(lock|rep|repn?[ez]|notrack|bnd|data16|rex\.?\w*|[c-gs]s|addr32|xacquire|xrelease|\{\w+\})$/;
/** Intel's names for the sizes of memory, in bytes. */
export const SIZE_NAMES = new Map([
  ["byte", 1],
  ["word", 2],
  ["dword", 4],
  ["qword", 8],
  ["tbyte", 10],
  ["xmmword", 16],
  ["ymmword", 32],
  ["zmmword", 64],
]);
/** What AVX-512 writes after an operand: a mask, zeroing, or a broadcast. */
const DECORATION = / ?\{(%?k[0-7]|z|1to\d+)\}/g;
/** Such as AVX-512's `{rn-sae}`. */
const ROUNDING = /^\{(r[nduz]-)?sae\}$/;
const JUMP_OR_CALL = /^(j|call|loop|xbegin)/;
/** AT&T syntax leaves the operands of these in Intel's order. */
const SAME_ORDER_IN_ATT = /^(enter|monitorx?|mwaitx?)$/;

export const isPrefix = (word: string): boolean => PREFIX.test(word);

/** Whether the operand is a symbol's address, as opposed to a number or to what is stored at that address. */
export function isSymbolAddress({ kind, text }: Operand): boolean {
  return kind === "immediate" && /^[a-z_.]/i.test(text);
}

function parseIntelOperand(text: string): Operand {
  if (isRegister(text)) return { kind: "register", text, bytes: registerBytes(text) };
  if (/^-?(\d+|0x[\da-f]+|0b[01]+)$/i.test(text)) return { kind: "immediate", text };
  const symbol = /^offset (?:flat:)?(.*)/i.exec(text)?.[1];
  if (symbol) return { kind: "immediate", text: symbol };

  // gcc writes the target of an indirect call as `[QWORD PTR [rax]]`.
  const unwrapped = text.replace(/^\[(\w+ PTR .*)\]$/, "$1");
  const [, size, keyword, location = text] = /^(\w+) (ptr|bcst) ?(.*)$/i.exec(unwrapped) ?? [];
  if (!size && findAddressBracket(text) === undefined) return { kind: "name", text };
  const bytes = SIZE_NAMES.get(size?.toLowerCase() ?? "");
  const operand: Operand = { kind: "memory", text: location, bytes, address: parseIntelAddress(location) };
  if (keyword?.toLowerCase() === "bcst") operand.broadcast = "";
  return operand;
}

function parseAttOperand(written: string, { name, bytes }: Mnemonic): Operand {
  const isIndirect = written.startsWith("*");
  const text = written.replace(/^\* ?/, "");
  if (/^%\w+(\(\d\))?$/.test(text)) {
    const register = text.slice(1);
    return { kind: "register", text: register, bytes: registerBytes(register) };
  }
  const hasAddressRegisters = /\([%,]/.test(text);
  if (JUMP_OR_CALL.test(name) && !isIndirect && !hasAddressRegisters) return { kind: "name", text };
  if (text.startsWith("$")) return { kind: "immediate", text: text.slice(1) };
  return { kind: "memory", text, bytes, address: parseAttAddress(text) };
}

/** Reads an operand with `parse`, and adds what AVX-512 writes after it in braces. */
function parseDecorated(text: string, parse: (undecorated: string) => Operand): Operand {
  if (ROUNDING.test(text)) return { kind: "rounding", text };
  const operand = parse(text.replace(DECORATION, ""));
  for (const [, decoration = ""] of text.matchAll(DECORATION)) {
    if (decoration === "z") operand.zeroing = true;
    else if (decoration.startsWith("1to")) operand.broadcast = decoration;
    else operand.mask = decoration.replace("%", "");
  }
  return operand;
}

function looksLikeAtt(mnemonic: string, operands: readonly string[]): boolean {
  // The name of one of clang's lambdas also starts with a dollar sign, so in a call that proves nothing.
  const attMark = JUMP_OR_CALL.test(mnemonic) ? "*" : "$";
  return operands.some((operand) => /%[a-z]/.test(operand) || operand.startsWith(attMark));
}

/** AT&T's assemblers exchange `fsub` with `fsubr`, and `fdiv` with `fdivr`, unless the result goes to the stack's top. */
function withX87Direction(mnemonic: string, operands: readonly Operand[]): string {
  const [, stem, reversed, pops] = /^(fsub|fdiv)(r?)(p?)$/.exec(mnemonic) ?? [];
  if (!stem) return mnemonic;
  const writesBelowTop = operands.length === 2 && /^st\([1-7]\)$/.test(operands[0]?.text ?? "");
  if (!pops && !writesBelowTop) return mnemonic;
  return `${stem}${reversed ? "" : "r"}${pops}`;
}

/** Cuts an instruction into its parts, as they were written. */
function splitInstruction(text: string): { prefixes: string[]; mnemonic: string; operands: string[] } {
  // A prefix may be written as a statement of its own, as in `rep; movsb`.
  const words = text.replace(/^(\w+); ?/, "$1 ").split(" ");
  const prefixes: string[] = [];
  while (words.length > 1 && isPrefix(words[0] as string)) prefixes.push(words.shift() as string);
  const [mnemonic = "", ...rest] = words;
  const operands = splitOutsideBrackets(rest.join(" "), ",")
    .map((operand) => operand.replace(/^,/, "").trim())
    .filter(Boolean);
  return { prefixes, mnemonic, operands };
}

/** Without `syntax`, the operands decide which it is. */
export function parseInstruction(text: string, syntax?: "att"): Instruction {
  const written = splitInstruction(text);
  const { prefixes } = written;
  // With a vector register, `movq` is an instruction of its own, and not `mov` with a size.
  const isVectorMove = written.mnemonic === "movq" && written.operands.some((operand) => /^%?x?mm\d+$/.test(operand));
  const mnemonic = isVectorMove ? { name: "movq", bytes: 8 } : intelMnemonic(written.mnemonic);

  const isAtt = syntax === "att" || looksLikeAtt(written.mnemonic, written.operands);
  if (!isAtt) {
    const operands = written.operands.map((operand) => parseDecorated(operand, parseIntelOperand));
    return { prefixes, mnemonic: mnemonic.name, operands };
  }
  const inIntelOrder = SAME_ORDER_IN_ATT.test(mnemonic.name) ? written.operands : written.operands.toReversed();
  const parseOperand = (operand: string): Operand => parseAttOperand(operand, mnemonic);
  const operands = inIntelOrder.map((operand) => parseDecorated(operand, parseOperand));
  return { prefixes, mnemonic: withX87Direction(mnemonic.name, operands), operands };
}
