/** Rewrites an instruction from AT&T's syntax into Intel's. */
import { sumOf } from "./addresses";
import { type Operand, parseInstruction, SIZE_NAMES } from "./instruction";

function sizeName(bytes: number | undefined): string {
  for (const [name, size] of SIZE_NAMES) {
    if (size === bytes) return `${name.toUpperCase()} PTR `;
  }
  return "";
}

function bareOperand({ kind, text, bytes, address }: Operand, sized: boolean): string {
  if (address)
    return `${sized ? sizeName(bytes) : ""}${address.segment ? `${address.segment}:` : ""}[${sumOf(address)}]`;
  const isSymbol = kind === "immediate" && /^[a-z_.]/i.test(text);
  return isSymbol ? `OFFSET ${text}` : text;
}

function intelOperand(operand: Operand, sized: boolean): string {
  const decorations = [operand.broadcast, operand.mask, operand.zeroing && "z"].filter(Boolean);
  return bareOperand(operand, sized) + decorations.map((each) => `{${each}}`).join("");
}

export function inIntelSyntax(text: string): string {
  // The assembler ignores the case of mnemonics and registers, but not that of symbols.
  const lowered = text.replace(/^((lock|rep\w*) )?\w+|%\w+/gi, (word) => word.toLowerCase());
  const { prefixes, mnemonic, operands } = parseInstruction(lowered, "att");
  // The suffix of these gives the size of their register, and not of their memory.
  const sized = !/^(lea|v?cvtt?s[sd]2u?si)$/.test(mnemonic);
  const written = operands.map((operand) => intelOperand(operand, sized)).join(", ");
  return [...prefixes, mnemonic, written].join(" ").trim();
}
