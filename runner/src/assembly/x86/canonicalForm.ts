/** Gives one spelling to all the ways of writing an instruction that assemble to the same bytes. */
import { type Address, sumOf } from "./addresses";
import { type Instruction, type Operand, parseInstruction } from "./instruction";
import { CONDITION_SPELLINGS, hasSeveralSizes } from "./mnemonics";
import { integerIn } from "../data/values";

const SYNONYMS = new Map([
  ["sal", "shl"],
  ["fcompi", "fcomip"],
  ["fucompi", "fucomip"],
  ["wait", "fwait"],
  ["loopz", "loope"],
  ["loopnz", "loopne"],
]);
const PREFIX_SYNONYMS = new Map([
  ["repe", "rep"],
  ["repz", "rep"],
  ["repnz", "repne"],
]);
/** With `rep` before them, these are other instructions. */
const AFTER_REP = new Map([
  ["bsf", "tzcnt"],
  ["bsr", "lzcnt"],
  ["nop", "pause"],
]);
/** The tests that a comparison's last operand can ask for, in the order of their numbers. */
const FLOAT_TESTS = `
  eq lt le unord neq nlt nle ord eq_uq nge ngt false neq_oq ge gt true eq_os lt_oq le_oq unord_s neq_us nlt_uq nle_uq
  ord_s eq_us nge_uq ngt_uq false_os neq_os ge_oq gt_oq true_us`
  .trim()
  .split(/\s+/);
const INTEGER_TESTS = ["eq", "lt", "le", "false", "neq", "nlt", "nle", "true"];
const SHIFT = /^(s[ah][lr]|r[oc][lr])$/;
/** Their register does not tell how much memory they read. */
const MIXED_SIZES = /^(mov[sz]x|crc32|v?cvtu?si2s[sd]|vcvtt?pd2(ps|u?dq)|vcvtu?qq2ps|vfpclassp[sd])$/;

const immediate = (value: number): Operand => ({ kind: "immediate", text: String(value) });

function usualMnemonic({ mnemonic, operands }: Instruction): string {
  const [, verb, condition = ""] = /^(j|set|cmov)(\w+)$/.exec(mnemonic) ?? [];
  const spellings = CONDITION_SPELLINGS.find((each) => each.includes(condition));
  if (spellings) return `${verb}${spellings[0]}`;
  if (mnemonic === "movsx" && operands[1]?.bytes === 4) return "movsxd";
  const hasWideRegister = operands.some(({ kind, text }) => kind === "register" && /^r(\d+|\D\D)$/.test(text));
  if (/^v?movd$/.test(mnemonic) && hasWideRegister) return mnemonic.replace(/d$/, "q");
  const value = integerIn(operands[1]?.text ?? "");
  const needsEightBytes = value !== undefined && BigInt.asIntN(32, value) !== BigInt.asIntN(64, value);
  if (mnemonic === "mov" && hasWideRegister && operands[1]?.kind === "immediate" && needsEightBytes) return "movabs";
  return SYNONYMS.get(mnemonic) ?? mnemonic;
}

function withUsualNames(instruction: Instruction): Instruction {
  const prefixes = instruction.prefixes.map((prefix) => PREFIX_SYNONYMS.get(prefix) ?? prefix);
  const other = prefixes.join() === "rep" ? AFTER_REP.get(instruction.mnemonic) : undefined;
  if (other) return { ...instruction, prefixes: [], mnemonic: other };
  return { ...instruction, prefixes, mnemonic: usualMnemonic(instruction) };
}

/** `cmpltsd xmm0, xmm1` is `cmpsd xmm0, xmm1, 1`. */
function withTestAsOperand(instruction: Instruction): Instruction {
  const { mnemonic, operands } = instruction;
  const [, stem, test = "", type] =
    /^(v?cmp)(\w+)([sp][sd])$/.exec(mnemonic) ?? /^(vpcmp)(\w+?)(u?[bwdq])$/.exec(mnemonic) ?? [];
  const number = (stem === "vpcmp" ? INTEGER_TESTS : FLOAT_TESTS).indexOf(test);
  const hasOwnOpcode = /^vpcmpeq[bwdq]$/.test(mnemonic);
  if (number < 0 || hasOwnOpcode) return instruction;
  return { ...instruction, mnemonic: `${stem}${type}`, operands: [...operands, immediate(number)] };
}

/** A string instruction always has the same operands, so only their size matters. */
function withoutStringOperands(instruction: Instruction): Instruction {
  const { mnemonic, operands } = instruction;
  const [, stem, suffix] = /^(movs|stos|lods|scas|cmps)([bwdq]?)$/.exec(mnemonic) ?? [];
  if (!stem || operands.some(({ text }) => text.startsWith("xmm"))) return instruction;
  const bytes = operands.find((operand) => operand.bytes)?.bytes ?? 1;
  return { ...instruction, mnemonic: stem + (suffix || "bwdq".charAt(Math.log2(bytes))), operands: [] };
}

/** The top of the x87 stack may be named or left out, and so may `st(1)`. */
function x87Operands({ mnemonic, operands }: Instruction): Operand[] {
  const named = operands.map((operand) => (operand.text === "st(0)" ? { ...operand, text: "st" } : operand));
  const [first, second] = named;
  if (first?.text === "st" && second) return [second];
  if (first && second?.text === "st" && mnemonic.endsWith("p")) return [first];
  const impliesNext = /^f(xch|(add|subr?|mul|divr?)p|u?comi?p?)$/.test(mnemonic);
  return !first && impliesNext ? [{ kind: "register", text: "st(1)" }] : named;
}

/** Adds or removes the operands that are optional, and orders those that may come either way round. */
function usualOperands(instruction: Instruction): Operand[] {
  const { mnemonic, operands } = instruction;
  const [first, second] = operands;
  if (mnemonic.startsWith("f")) return x87Operands(instruction);
  if (SHIFT.test(mnemonic) && first && !second) return [first, immediate(1)];
  if (/^(p?blendv\w+|sha256rnds2)$/.test(mnemonic)) return operands.slice(0, 2);
  if (!first || !second || operands.length > 2) return operands;
  if (/^sh[lr]d$/.test(mnemonic)) return [first, second, { kind: "register", text: "cl" }];
  if (mnemonic === "imul" && second.kind === "immediate") return [first, first, second];
  if (/^(test|xchg)$/.test(mnemonic) && second.kind === "memory") return [second, first];
  return operands;
}

/** A call through the procedure linkage table has the same bytes as a direct one. */
function usualSymbol(text: string): string {
  return text.replace(/@\w+$/, (suffix) => suffix.toUpperCase()).replace(/@PLT$/, "");
}

function usualAddress(address: Address): string {
  const offset = address.terms.reduce((sum, term) => sum + (integerIn(term) ?? 0n), 0n);
  const symbols = address.terms.filter((term) => integerIn(term) === undefined).map(usualSymbol);
  const terms = [...symbols.sort(), `+${BigInt.asIntN(64, offset)}`];
  return `${address.segment ?? ""}[${sumOf({ ...address, terms })}]`;
}

function memorySizeMatters({ mnemonic, operands }: Instruction): boolean {
  if (MIXED_SIZES.test(mnemonic) || SHIFT.test(mnemonic)) return true;
  const hasRegister = operands.some(({ kind }) => kind === "register");
  return !hasRegister && hasSeveralSizes(mnemonic) && !/^(jmp|call|push|pop)$/.test(mnemonic);
}

/** How many bits of a number count, so that `-1` and `255` are the same to `cmp al`. */
function immediateBits({ operands }: Instruction): number {
  const onVectors = operands.some(({ kind, text }) => kind === "register" && /^([xyz]?mm|k)/.test(text));
  return onVectors ? 8 : 8 * (operands[0]?.bytes ?? 8);
}

function bareOperand({ kind, text, bytes, address, broadcast }: Operand, instruction: Instruction): string {
  if (address && broadcast !== undefined) return `every ${usualAddress(address)}`;
  if (address) return `${memorySizeMatters(instruction) ? bytes : ""} ${usualAddress(address)}`;
  const value = kind === "immediate" ? integerIn(text) : undefined;
  return value === undefined ? usualSymbol(text) : String(BigInt.asIntN(immediateBits(instruction), value));
}

/** Two instructions, in either syntax and from either compiler, are the same if this text is. */
export function usualSpelling(text: string): string {
  const named = withoutStringOperands(withTestAsOperand(withUsualNames(parseInstruction(text))));
  const instruction = { ...named, operands: usualOperands(named) };
  const operands = instruction.operands.map((operand) =>
    [bareOperand(operand, instruction), operand.mask, operand.zeroing && "z"].filter(Boolean).join(" "),
  );
  return [...instruction.prefixes, instruction.mnemonic, ...operands].join();
}
