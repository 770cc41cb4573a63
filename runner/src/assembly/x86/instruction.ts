/** Reads one x86-64 instruction, in Intel's syntax or AT&T's, into a form that is the same for both. */
import { type Address, addressBracketIn, attAddress, intelAddress } from "./addresses";
import { splitOutsideBrackets } from "../symbols/brackets";
import { intelMnemonic } from "./mnemonics";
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

export const PREFIX = /^(lock|rep|repn?[ez]|notrack|bnd|data16|rex\.?\w*|[c-gs]s|addr32|xacquire|xrelease|\{\w+\})$/;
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
const DECORATION = / ?\{(%?k[0-7]|z|1to\d+)\}/g;
const JUMPS = /^(j|call|loop|xbegin)/;
/** AT&T syntax leaves the operands of these in Intel's order. */
const UNREVERSED = /^(enter|monitorx?|mwaitx?)$/;

function intelOperand(text: string): Operand {
  if (isRegister(text)) return { kind: "register", text, bytes: registerBytes(text) };
  if (/^-?(\d+|0x[\da-f]+|0b[01]+)$/i.test(text)) return { kind: "immediate", text };
  const symbol = /^offset (?:flat:)?(.*)/i.exec(text)?.[1];
  if (symbol) return { kind: "immediate", text: symbol };
  // gcc writes the target of an indirect call as `[QWORD PTR [rax]]`.
  const unwrapped = text.replace(/^\[(\w+ PTR .*)\]$/, "$1");
  const [, size, keyword, place = text] = /^(\w+) (ptr|bcst) ?(.*)$/i.exec(unwrapped) ?? [];
  if (!size && addressBracketIn(text) < 0) return { kind: "name", text };
  return {
    kind: "memory",
    text: place,
    bytes: SIZE_NAMES.get(size?.toLowerCase() ?? ""),
    address: intelAddress(place),
    ...(keyword?.toLowerCase() === "bcst" && { broadcast: "" }),
  };
}

function attOperand(given: string, bytes: number | undefined, jumps: boolean): Operand {
  const text = given.replace(/^\* ?/, "");
  if (/^%\w+(\(\d\))?$/.test(text))
    return { kind: "register", text: text.slice(1), bytes: registerBytes(text.slice(1)) };
  if (jumps && text === given && !/\([%,]/.test(text)) return { kind: "name", text };
  if (text.startsWith("$")) return { kind: "immediate", text: text.slice(1) };
  return { kind: "memory", text, bytes, address: attAddress(text) };
}

/** Reads an operand with `read`, and adds what AVX-512 writes after it in braces. */
function decorated(text: string, read: (bare: string) => Operand): Operand {
  if (/^\{(r[nduz]-)?sae\}$/.test(text)) return { kind: "rounding", text };
  const operand = read(text.replace(DECORATION, ""));
  for (const [, decoration = ""] of text.matchAll(DECORATION)) {
    if (decoration === "z") operand.zeroing = true;
    else if (decoration.startsWith("1to")) operand.broadcast = decoration;
    else operand.mask = decoration.replace("%", "");
  }
  return operand;
}

function looksLikeAtt(word: string, operands: readonly string[]): boolean {
  // The name of one of clang's lambdas also starts with a dollar sign.
  const mark = JUMPS.test(word) ? /^\*/ : /^\$/;
  return operands.some((operand) => /%[a-z]/.test(operand) || mark.test(operand));
}

/** AT&T's assemblers exchange `fsub` with `fsubr`, and `fdiv` with `fdivr`, unless the result goes to the stack's top. */
function withX87Direction(mnemonic: string, operands: readonly Operand[]): string {
  const [, stem, reversed, pops] = /^(fsub|fdiv)(r?)(p?)$/.exec(mnemonic) ?? [];
  const intoOther = operands.length === 2 && /^st\([1-7]\)$/.test(operands[0]?.text ?? "");
  if (!stem || !(pops || intoOther)) return mnemonic;
  return `${stem}${reversed ? "" : "r"}${pops}`;
}

/** Without `syntax`, the operands decide which it is. */
export function parseInstruction(text: string, syntax?: "att"): Instruction {
  const words = text.replace(/^(\w+); ?/, "$1 ").split(" ");
  const prefixes: string[] = [];
  while (words.length > 1 && PREFIX.test(words[0] as string)) prefixes.push(words.shift() as string);
  const [word = "", ...rest] = words;
  const written = splitOutsideBrackets(rest.join(" "), ",")
    .map((operand) => operand.replace(/^,/, "").trim())
    .filter(Boolean);
  const isVectorMove = word === "movq" && written.some((operand) => /^%?x?mm\d+$/.test(operand));
  const { name, bytes } = isVectorMove ? { name: word, bytes: 8 } : intelMnemonic(word);
  if (syntax !== "att" && !looksLikeAtt(word, written)) {
    return { prefixes, mnemonic: name, operands: written.map((operand) => decorated(operand, intelOperand)) };
  }
  const ordered = UNREVERSED.test(name) ? written : written.toReversed();
  const operands = ordered.map((operand) => decorated(operand, (bare) => attOperand(bare, bytes, JUMPS.test(name))));
  return { prefixes, mnemonic: withX87Direction(name, operands), operands };
}
