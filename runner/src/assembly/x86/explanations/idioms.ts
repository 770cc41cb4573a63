// Sentences for the instructions whose operands give them a more particular meaning than their mnemonic does.
import type { Instruction } from "../instruction";
import { addressText, quote } from "./operands";

/** By the size of its operand, the registers in which a one-operand multiplication or division keeps two halves. */
const HALVES_64 = { high: "rdx", low: "rax" };
const HALVES: Record<number, { high: string; low: string }> = {
  1: { high: "ah", low: "al" },
  2: { high: "dx", low: "ax" },
  4: { high: "edx", low: "eax" },
  8: HALVES_64,
};

/** An instruction whose last two operands are the same register, such as `xor eax, eax`. */
function sameRegisterTwice({ mnemonic, operands }: Instruction): string | undefined {
  const last = operands.at(-1);
  const beforeLast = operands.at(-2);
  if (last?.kind !== "register" || beforeLast?.kind !== "register" || last.text !== beforeLast.text) return undefined;
  if (/^(v?p?xor|sub$)/.test(mnemonic)) return "Sets $0 to zero, in the shortest way that there is.";
  if (/^v?pcmpeq/.test(mnemonic)) return "Sets every bit of $0, since a register always equals itself.";
  if (mnemonic === "test") {
    return "Checks whether $0 is zero or negative. It only sets the flags that a later instruction acts on.";
  }
  if (mnemonic === "xchg") return "Does nothing: it is padding.";
  if (mnemonic === "mov" && operands[0]?.bytes === 4) {
    return "Clears the upper half of the 64-bit register that $0 is part of.";
  }
  return undefined;
}

function addressOrMemory({ mnemonic, operands }: Instruction): string | undefined {
  const [destination, source] = operands;
  if (mnemonic === "lea") {
    const sum = quote(source?.address ? addressText(source.address) : "");
    return `Works out ${sum}, and puts that in $0. It is written like an address, but reads no memory.`;
  }
  if (mnemonic === "mov" && source?.kind === "memory") return "Loads $1 into $0.";
  if (mnemonic === "mov" && destination?.kind === "memory") return "Stores $1 in $0.";
  return undefined;
}

function stackAdjustment({ mnemonic, operands }: Instruction): string | undefined {
  const [destination, source] = operands;
  if (destination?.kind !== "register" || destination.text !== "rsp" || source?.kind !== "immediate") return undefined;
  if (mnemonic === "sub") return "Reserves $1 bytes of stack for this function.";
  if (mnemonic === "add") return "Gives back $1 bytes of stack.";
  return undefined;
}

function indirectOrTailCall({ mnemonic, operands }: Instruction, namesOwnLabel: boolean): string | undefined {
  if (mnemonic !== "call" && mnemonic !== "jmp") return undefined;
  const [target] = operands;
  if (target?.kind !== "name") {
    const verb = mnemonic === "call" ? "Calls" : "Jumps to";
    return `${verb} the address held in $0. The CPU has to guess where that is.`;
  }
  const staysInFunction = namesOwnLabel || /^(\.L|\d)/.test(target.text);
  if (mnemonic === "call" || staysInFunction) return undefined;
  return "Jumps to $0, which will return straight to this function's caller: a tail call.";
}

/** The multiplications and divisions that name one operand, and take the rest from fixed registers. */
function fixedRegisters({ mnemonic, operands }: Instruction): string | undefined {
  if (!/^i?(mul|div)$/.test(mnemonic) || operands.length !== 1) return undefined;
  const { high, low } = HALVES[operands[0]?.bytes ?? 8] ?? HALVES_64;
  if (mnemonic.endsWith("mul")) {
    return `Multiplies \`${low}\` by $0, with the product's high half in \`${high}\` and its low half in \`${low}\`.`;
  }
  const dividend = low === "al" ? "`ax`" : `the number in \`${high}\` and \`${low}\``;
  const results = `the quotient goes to \`${low}\` and the remainder to \`${high}\``;
  return `Divides ${dividend} by $0: ${results}. Division takes ten cycles or more.`;
}

export function idiomSentence(instruction: Instruction, namesOwnLabel: boolean): string | undefined {
  return (
    sameRegisterTwice(instruction) ??
    addressOrMemory(instruction) ??
    stackAdjustment(instruction) ??
    indirectOrTailCall(instruction, namesOwnLabel) ??
    fixedRegisters(instruction)
  );
}
