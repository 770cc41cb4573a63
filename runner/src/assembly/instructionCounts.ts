import type { InstructionSetId } from "../protocol/instructionSets";
import { parseInstruction } from "./x86/instruction";
import type { DisplayLine } from "./displayLines";

/** How much of each kind of work a listing has, whether or not it runs. */
export interface InstructionCounts {
  instructions: number;
  branches: number;
  calls: number;
  loads: number;
  stores: number;
  /** Of the widest register in an instruction that works on several values. */
  vectorBits: number;
}

const NO_ACCESS = /^(lea|nop|prefetch)/;
const ONLY_READS = /^(cmp|test|bt|v?u?comis[sd]|v?ptest|i?div|i?mul|push|call|jmp|fi?ld)$/;
const ONLY_WRITES = /^(v?(p?mov|p?extr)|set|fi?st|stos)/;
/** Moves and logic on a whole register also serve single values, so they are no sign of a vector. */
const PACKED = /^v?(p(?!ush|op|ause|dep|ext$|refetch|xor)|(?!mov|xor|andn?p|orp)\w+p[sd]$|\w*broadcast)/;

function countX86(counts: InstructionCounts, { text, target }: DisplayLine): void {
  const { mnemonic, operands } = parseInstruction(text);
  counts.branches += Number(/^j(?!mp)/.test(mnemonic));
  const leavesFunction = operands[0]?.kind === "name" && target === undefined && !text.includes(".L");
  counts.calls += Number(mnemonic === "call" || (mnemonic === "jmp" && leavesFunction));
  const memory = NO_ACCESS.test(mnemonic) ? -1 : operands.findIndex(({ kind }) => kind === "memory");
  counts.loads += Number(mnemonic === "pop" || memory > 0 || (memory === 0 && !ONLY_WRITES.test(mnemonic)));
  counts.stores += Number(mnemonic === "push" || (memory === 0 && !ONLY_READS.test(mnemonic)));
  const widest = Math.max(0, ...operands.map(({ bytes = 0 }) => bytes));
  const copies =
    memory >= 0 && /^v?mov(dq|[au]p)/.test(mnemonic) && !/\br[sb]p\b|\.L/.test(operands[memory]?.text ?? "");
  if (widest >= 16 && (PACKED.test(mnemonic) || copies)) counts.vectorBits = Math.max(counts.vectorBits, 8 * widest);
}

function countBytecode(counts: InstructionCounts, { text }: DisplayLine): void {
  counts.branches += Number(/^(if|\w+switch)/.test(text));
  counts.calls += Number(text.startsWith("invoke"));
  counts.loads += Number(/^(get(field|static)|\waload\b)/.test(text));
  counts.stores += Number(/^(put(field|static)|\wastore\b)/.test(text));
}

export function countInstructions(sheet: readonly DisplayLine[], instructionSet: InstructionSetId): InstructionCounts {
  const counts = { instructions: 0, branches: 0, calls: 0, loads: 0, stores: 0, vectorBits: 0 };
  for (const line of sheet) {
    if (line.kind !== "instruction") continue;
    counts.instructions += 1;
    (instructionSet === "x86" ? countX86 : countBytecode)(counts, line);
  }
  return counts;
}

/** The kinds in which two listings differ, or with one, what it has. */
export function describeCounts(before: InstructionCounts, after?: InstructionCounts): string[] {
  return (Object.keys(before) as (keyof InstructionCounts)[]).flatMap((kind) => {
    if (before[kind] === (after?.[kind] ?? 0)) return [];
    const value = (counts: InstructionCounts): string =>
      kind === "vectorBits" ? (counts[kind] ? `${counts[kind]}-bit` : "none") : String(counts[kind]);
    return `${kind === "vectorBits" ? "vectors" : kind} ${[before, after].flatMap((each) => (each ? value(each) : [])).join(" → ")}`;
  });
}
