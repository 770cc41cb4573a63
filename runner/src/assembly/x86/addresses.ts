// Reads the address of a memory operand in either syntax, and writes it in Intel's.
import { bracketDepths, splitOutsideBrackets } from "../symbols/brackets";
import { isRegister } from "./registers";

/** The address is `base + index * scale + terms`, in the segment. */
export interface Address {
  segment: string | undefined;
  base: string | undefined;
  index: string | undefined;
  scale: number;
  /** The numbers and symbols that are added, as they were written. Each starts with its sign. */
  terms: string[];
}

/** Such as `fs:` or `%fs:`, but not the namespace `fs::`. */
const SEGMENT = /^%?([c-gs]s):(?!:)/;
/** AT&T's `(%base,%index,scale)`, of which any part may be missing. */
const ATT_REGISTERS = /\( ?(?=[%,])(?:%(\w+))? ?(?:, ?%(\w+) ?(?:, ?(\d) ?)?)?\)$/;
/** The square brackets that a demangled name can end with: `[abi:cxx11]`, `[clone .cold]` and `operator[]`. */
const BRACKET_IN_NAME = /^\[(abi:|clone |\])/;

/** `a - 8` has the terms `+a` and `-8`. */
function termsOf(sum: string): string[] {
  return splitOutsideBrackets(sum, "+-")
    .map((term) => term.trim().replace(/^([+-]?)\s*/, (_, sign: string) => sign || "+"))
    .filter((term) => term.length > 1 && term !== "+0");
}

/** Where the square brackets that end an Intel operand open, if it has any. */
export function findAddressBracket(text: string): number | undefined {
  if (!text.endsWith("]")) return undefined;
  const opening = bracketDepths(text).lastIndexOf(0);
  if (text[opening] !== "[" || BRACKET_IN_NAME.test(text.slice(opening))) return undefined;
  return opening;
}

/** From `fs:[x@TPOFF]`, `[rdi + 4*rsi]` or gcc's `table[0+rsi*4]`. */
export function parseIntelAddress(operand: string): Address {
  const segment = SEGMENT.exec(operand)?.[1];
  const text = operand.replace(SEGMENT, "");
  const opening = findAddressBracket(text);
  const sums = opening === undefined ? [text] : [text.slice(0, opening), text.slice(opening + 1, -1)];
  const address: Address = { segment, base: undefined, index: undefined, scale: 1, terms: [] };
  for (const term of sums.flatMap(termsOf)) {
    const factors = term.slice(1).split(/\s*\*\s*/);
    const register = factors.find((factor) => factor === "rip" || isRegister(factor));
    if (register === undefined) {
      address.terms.push(term);
    } else if (factors.length === 1 && address.base === undefined) {
      address.base = register;
    } else {
      address.index = register;
      address.scale = Number(factors.find((factor) => factor !== register) ?? 1);
    }
  }
  return address;
}

/** From `%fs:x@tpoff` or `table(%rdi,%rsi,4)`. */
export function parseAttAddress(operand: string): Address {
  const segment = SEGMENT.exec(operand)?.[1];
  const text = operand.replace(SEGMENT, "");
  const [registers = "", base, index, scale = "1"] = ATT_REGISTERS.exec(text) ?? [];
  const displacement = text.slice(0, text.length - registers.length);
  return { segment, base, index, scale: Number(scale), terms: termsOf(displacement) };
}

/** What goes between Intel's square brackets, such as `rdi+rsi*4-8`. */
export function formatSum({ base, index, scale, terms }: Address): string {
  const registers: string[] = [];
  if (base) registers.push(base);
  // Without its `*1`, an index that stands alone would read as a base.
  if (index) registers.push(scale === 1 && base ? index : `${index}*${scale}`);
  const sum = registers.join("+") + terms.join("");
  return sum.replace(/^\+/, "") || "0";
}
