// Says what kinds of work an x86-64 instruction does.
import type { InstructionTraits } from "../instructionSet";
import { type Instruction, parseInstruction } from "./instruction";

/** These are written with an address, but read and write nothing there. */
const NO_ACCESS = /^(lea|nop|prefetch)/;
/** Most instructions both read and write their first operand. These do only one of the two. */
const ONLY_READS_FIRST = /^(cmp|test|bt|v?u?comis[sd]|v?ptest|i?div|i?mul|push|call|jmp|fi?ld)$/;
const ONLY_WRITES_FIRST = /^(v?(p?mov|p?extr)|set|fi?st|stos)/;
/**
 * Packed integers (`paddd`), packed floating point (`addps`) and broadcasts. Moves and logic on a whole register also
 * serve single values, so they are no sign of a vector.
 */
const PACKED = /^v?(p(?!ush|op|ause|dep|ext$|refetch|xor)|(?!mov|xor|andn?p|orp)\w+p[sd]$|\w*broadcast)/;
const WHOLE_REGISTER_MOVE = /^v?mov(dq|[au]p)/;
/** Scalar code also moves whole registers to and from these. */
const STACK_OR_CONSTANT = /\br[sb]p\b|\.L/;
const SMALLEST_VECTOR_BYTES = 16;

function vectorBitsOf({ mnemonic, operands }: Instruction): number {
  const widestBytes = Math.max(0, ...operands.map(({ bytes = 0 }) => bytes));
  if (widestBytes < SMALLEST_VECTOR_BYTES) return 0;
  const memory = operands.find(({ kind }) => kind === "memory");
  const copiesData = WHOLE_REGISTER_MOVE.test(mnemonic) && memory !== undefined && !STACK_OR_CONSTANT.test(memory.text);
  return PACKED.test(mnemonic) || copiesData ? 8 * widestBytes : 0;
}

export function traitsOf(text: string, namesOwnLabel: boolean): InstructionTraits {
  const instruction = parseInstruction(text);
  const { mnemonic, operands } = instruction;
  const isTailCall = mnemonic === "jmp" && operands[0]?.kind === "name" && !namesOwnLabel && !text.includes(".L");
  const memoryIndex = NO_ACCESS.test(mnemonic) ? -1 : operands.findIndex(({ kind }) => kind === "memory");
  const firstIsMemory = memoryIndex === 0;
  const sourceIsMemory = memoryIndex > 0;
  return {
    isBranch: /^j(?!mp)/.test(mnemonic),
    isCall: mnemonic === "call" || isTailCall,
    isLoad: mnemonic === "pop" || sourceIsMemory || (firstIsMemory && !ONLY_WRITES_FIRST.test(mnemonic)),
    isStore: mnemonic === "push" || (firstIsMemory && !ONLY_READS_FIRST.test(mnemonic)),
    vectorBits: vectorBitsOf(instruction),
  };
}
