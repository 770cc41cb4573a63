import { parseInstruction } from "./instruction";
import type { SheetLine } from "./sheet";

/** How much of each kind of work a listing has, whether or not it runs. */
export interface Census {
  instructions: number;
  branches: number;
  calls: number;
  loads: number;
  stores: number;
  /** Of the widest register in an instruction that works on several values. */
  vectorBits: number;
}

export type Dialect = "x86" | "bytecode";

const NO_ACCESS = /^(lea|nop|prefetch)/;
const ONLY_READS = /^(cmp|test|bt|v?u?comis[sd]|v?ptest|i?div|i?mul|push|call|jmp|fi?ld)$/;
const ONLY_WRITES = /^(v?(p?mov|p?extr)|set|fi?st|stos)/;
/** Moves and logic on a whole register also serve single values, so they are no sign of a vector. */
const PACKED = /^v?(p(?!ush|op|ause|dep|ext$|refetch|xor)|(?!mov|xor|andn?p|orp)\w+p[sd]$|\w*broadcast)/;

function countX86(census: Census, { text, target }: SheetLine): void {
  const { mnemonic, operands } = parseInstruction(text);
  census.branches += Number(/^j(?!mp)/.test(mnemonic));
  const leavesFunction = operands[0]?.kind === "name" && target === undefined && !text.includes(".L");
  census.calls += Number(mnemonic === "call" || (mnemonic === "jmp" && leavesFunction));
  const memory = NO_ACCESS.test(mnemonic) ? -1 : operands.findIndex(({ kind }) => kind === "memory");
  census.loads += Number(mnemonic === "pop" || memory > 0 || (memory === 0 && !ONLY_WRITES.test(mnemonic)));
  census.stores += Number(mnemonic === "push" || (memory === 0 && !ONLY_READS.test(mnemonic)));
  const widest = Math.max(0, ...operands.map(({ bytes = 0 }) => bytes));
  const copies =
    memory >= 0 && /^v?mov(dq|[au]p)/.test(mnemonic) && !/\br[sb]p\b|\.L/.test(operands[memory]?.text ?? "");
  if (widest >= 16 && (PACKED.test(mnemonic) || copies)) census.vectorBits = Math.max(census.vectorBits, 8 * widest);
}

function countBytecode(census: Census, { text }: SheetLine): void {
  census.branches += Number(/^(if|\w+switch)/.test(text));
  census.calls += Number(text.startsWith("invoke"));
  census.loads += Number(/^(get(field|static)|\waload\b)/.test(text));
  census.stores += Number(/^(put(field|static)|\wastore\b)/.test(text));
}

export function censusOf(sheet: readonly SheetLine[], dialect: Dialect): Census {
  const census = { instructions: 0, branches: 0, calls: 0, loads: 0, stores: 0, vectorBits: 0 };
  for (const line of sheet) {
    if (line.kind !== "instruction") continue;
    census.instructions += 1;
    (dialect === "x86" ? countX86 : countBytecode)(census, line);
  }
  return census;
}

/** The kinds in which two listings differ, or with one, what it has. */
export function describeCensus(before: Census, after?: Census): string[] {
  return (Object.keys(before) as (keyof Census)[]).flatMap((kind) => {
    if (before[kind] === (after?.[kind] ?? 0)) return [];
    const value = (census: Census): string =>
      kind === "vectorBits" ? (census[kind] ? `${census[kind]}-bit` : "none") : String(census[kind]);
    return `${kind === "vectorBits" ? "vectors" : kind} ${[before, after].flatMap((each) => (each ? value(each) : [])).join(" → ")}`;
  });
}
