// Describes an operand in words, such as "the 4 bytes at `rdi+8`".
import { shortName } from "../../symbols/shortName";
import { type Address, formatSum } from "../addresses";
import { isSymbolAddress, type Operand } from "../instruction";

/** A longer function name is shortened. */
const MAX_NAME_LENGTH = 40;

/** In backticks, and without the suffixes that only the linker reads. */
export function quote(symbol: string): string {
  const text = symbol.replace(/@(PLT|GOTPCREL)/g, "");
  const isLongSignature = text.length > MAX_NAME_LENGTH && text.includes("(");
  return `\`${isLongSignature ? shortName(text) : text}\``;
}

/** `rip` is left out beside a symbol, since the assembler makes the two add up to the symbol's address. */
export function addressText(address: Address): string {
  const hasSymbol = address.terms.some((term) => !/^[+-]\d/.test(term));
  const sum = formatSum(address.base === "rip" && hasSymbol ? { ...address, base: undefined } : address);
  return address.segment ? `${address.segment}:${sum}` : sum;
}

function describeSize(bytes: number | undefined): string {
  if (bytes === undefined) return "the memory";
  return bytes === 1 ? "the byte" : `the ${bytes} bytes`;
}

function describeMemory({ bytes, broadcast }: Operand, address: Address): string {
  const text = addressText(address);
  const repeated = broadcast === undefined ? "" : " (repeated in every lane)";
  if (/^\.L[\w.]+$/.test(text)) return `the constant ${quote(text)}${repeated}`;
  if (text.endsWith("@GOTPCREL")) return `the linker's pointer to ${quote(text)}`;
  const onStack = /^rsp\b/.test(text) ? " on the stack" : "";
  return `${describeSize(bytes)} at ${quote(text)}${onStack}${repeated}`;
}

export function describeOperand(operand: Operand | undefined): string {
  // A shift that gives no count is by one place.
  if (!operand) return "1";
  if (operand.address) return describeMemory(operand, operand.address);
  if (isSymbolAddress(operand)) return `the address of ${quote(operand.text)}`;
  return operand.kind === "immediate" ? operand.text : quote(operand.text);
}
