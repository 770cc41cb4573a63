/** Reads the address of a memory operand in either syntax, and writes it in Intel's. */
import { depthsIn, splitOutsideBrackets } from "../symbols/brackets";
import { isRegister } from "./registers";

export interface Address {
  segment: string | undefined;
  base: string | undefined;
  index: string | undefined;
  scale: number;
  /** The numbers and symbols that are added, as they were written. Each starts with its sign. */
  terms: string[];
}

const SEGMENT = /^%?([c-gs]s):(?!:)/;

function termsOf(sum: string): string[] {
  return splitOutsideBrackets(sum, "+-")
    .map((term) => term.trim().replace(/^([+-]?)\s*/, (_, sign: string) => sign || "+"))
    .filter((term) => term.length > 1 && term !== "+0");
}

/** Where the square brackets that end an Intel operand open, or -1. Those in a name, as in `[abi:cxx11]`, do not count. */
export function addressBracketIn(text: string): number {
  if (!text.endsWith("]")) return -1;
  const opening = depthsIn(text).lastIndexOf(0);
  return /^\[(?!abi:|clone |\])/.test(text.slice(opening)) ? opening : -1;
}

/** From `fs:[x@TPOFF]`, `[rdi + 4*rsi]` or gcc's `table[0+rsi*4]`. */
export function intelAddress(operand: string): Address {
  const text = operand.replace(SEGMENT, "");
  const opening = addressBracketIn(text);
  const sums = opening < 0 ? [text] : [text.slice(0, opening), text.slice(opening + 1, -1)];
  const address: Address = {
    segment: SEGMENT.exec(operand)?.[1],
    base: undefined,
    index: undefined,
    scale: 1,
    terms: [],
  };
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
export function attAddress(operand: string): Address {
  const text = operand.replace(SEGMENT, "");
  const [registers = "", base, index, scale = "1"] =
    /\( ?(?=[%,])(?:%(\w+))? ?(?:, ?%(\w+) ?(?:, ?(\d) ?)?)?\)$/.exec(text) ?? [];
  return {
    segment: SEGMENT.exec(operand)?.[1],
    base,
    index,
    scale: Number(scale),
    terms: termsOf(text.slice(0, text.length - registers.length)),
  };
}

/** What goes between Intel's square brackets, such as `rdi+rsi*4-8`. */
export function sumOf({ base, index, scale, terms }: Address): string {
  const scaled = scale === 1 && base !== undefined ? index : `${index}*${scale}`;
  const registers = [base, index && scaled].filter(Boolean).join("+");
  return `${registers}${terms.join("")}`.replace(/^\+/, "") || "0";
}
