// Gives one spelling to all the ways of writing an instruction that assemble to the same bytes.
import { parseInteger } from "../data/values";
import { type Address, formatSum } from "./addresses";
import { type Instruction, type Operand, parseInstruction } from "./instruction";
import { CONDITION_SPELLINGS, hasSeveralSizes } from "./mnemonics";
import { REGISTER, registerBytes } from "./registers";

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
const STRING_SUFFIXES: Record<number, string> = { 1: "b", 2: "w", 4: "d", 8: "q" };

const immediate = (value: number): Operand => ({ kind: "immediate", text: String(value) });
const register = (name: string): Operand => ({ kind: "register", text: name });

function hasRegister({ operands }: Instruction, names: RegExp): boolean {
  return operands.some(({ kind, text }) => kind === "register" && names.test(text));
}

/** Whether the operand is a number that cannot be had by extending the sign of four bytes. */
function needsEightBytes(operand: Operand | undefined): boolean {
  const value = operand?.kind === "immediate" ? parseInteger(operand.text) : undefined;
  return value !== undefined && BigInt.asIntN(32, value) !== BigInt.asIntN(64, value);
}

function canonicalMnemonic(instruction: Instruction): string {
  const { mnemonic, operands } = instruction;
  const [, verb, condition = ""] = /^(j|set|cmov)(\w+)$/.exec(mnemonic) ?? [];
  const spellings = CONDITION_SPELLINGS.find((row) => row.includes(condition));
  if (spellings) return `${verb}${spellings[0]}`;

  const source = operands[1];
  const has64BitRegister = hasRegister(instruction, /^r(\d+|\D\D)$/);
  if (mnemonic === "movsx" && source?.bytes === 4) return "movsxd";
  if (/^v?movd$/.test(mnemonic) && has64BitRegister) return mnemonic.replace(/d$/, "q");
  if (mnemonic === "mov" && has64BitRegister && needsEightBytes(source)) return "movabs";
  return SYNONYMS.get(mnemonic) ?? mnemonic;
}

function withCanonicalNames(instruction: Instruction): Instruction {
  const prefixes = instruction.prefixes.map((prefix) => PREFIX_SYNONYMS.get(prefix) ?? prefix);
  const withRep = prefixes.join() === "rep" ? AFTER_REP.get(instruction.mnemonic) : undefined;
  if (withRep) return { ...instruction, prefixes: [], mnemonic: withRep };
  return { ...instruction, prefixes, mnemonic: canonicalMnemonic(instruction) };
}

/** `cmpltsd xmm0, xmm1` is `cmpsd xmm0, xmm1, 1`. */
function withTestAsOperand(instruction: Instruction): Instruction {
  const { mnemonic, operands } = instruction;
  const floatComparison = /^(v?cmp)(\w+)([sp][sd])$/.exec(mnemonic);
  const integerComparison = /^(vpcmp)(\w+?)(u?[bwdq])$/.exec(mnemonic);
  const [, stem, test = "", type] = floatComparison ?? integerComparison ?? [];
  const testNumber = (floatComparison ? FLOAT_TESTS : INTEGER_TESTS).indexOf(test);
  const hasOwnOpcode = /^vpcmpeq[bwdq]$/.test(mnemonic);
  if (testNumber < 0 || hasOwnOpcode) return instruction;
  return { ...instruction, mnemonic: `${stem}${type}`, operands: [...operands, immediate(testNumber)] };
}

/** A string instruction always has the same operands, so only their size matters. */
function withoutStringOperands(instruction: Instruction): Instruction {
  const { mnemonic, operands } = instruction;
  const [, stem, writtenSuffix] = /^(movs|stos|lods|scas|cmps)([bwdq]?)$/.exec(mnemonic) ?? [];
  const worksOnDoubles = operands.some(({ text }) => text.startsWith("xmm"));
  if (!stem || worksOnDoubles) return instruction;
  const bytes = operands.find((operand) => operand.bytes)?.bytes ?? 1;
  const suffix = writtenSuffix || (STRING_SUFFIXES[bytes] ?? "");
  return { ...instruction, mnemonic: stem + suffix, operands: [] };
}

/** The top of the x87 stack may be named or left out, and so may `st(1)`. */
function canonicalX87Operands({ mnemonic, operands: written }: Instruction): Operand[] {
  const operands = written.map((operand) => (operand.text === "st(0)" ? { ...operand, text: "st" } : operand));
  const [first, second] = operands;
  if (first?.text === "st" && second) return [second];
  if (first && second?.text === "st" && mnemonic.endsWith("p")) return [first];
  const impliesSt1 = /^f(xch|(add|subr?|mul|divr?)p|u?comi?p?)$/.test(mnemonic);
  return !first && impliesSt1 ? [register("st(1)")] : operands;
}

/** Adds or removes the operands that are optional, and orders those that may come either way round. */
function canonicalOperands(instruction: Instruction): Operand[] {
  const { mnemonic, operands } = instruction;
  const [first, second] = operands;
  if (mnemonic.startsWith("f")) return canonicalX87Operands(instruction);
  if (SHIFT.test(mnemonic) && first && !second) return [first, immediate(1)];
  // The third operand of these is always `xmm0`.
  if (/^(p?blendv\w+|sha256rnds2)$/.test(mnemonic)) return operands.slice(0, 2);
  if (!first || !second || operands.length > 2) return operands;
  if (/^sh[lr]d$/.test(mnemonic)) return [first, second, register("cl")];
  if (mnemonic === "imul" && second.kind === "immediate") return [first, first, second];
  if (/^(test|xchg)$/.test(mnemonic) && second.kind === "memory") return [second, first];
  return operands;
}

/** A call through the procedure linkage table has the same bytes as a direct one. */
function canonicalSymbol(text: string): string {
  return text.replace(/@\w+$/, (suffix) => suffix.toUpperCase()).replace(/@PLT$/, "");
}

/** The symbols in order, and then the sum of the numbers. */
function canonicalAddress(address: Address): string {
  const offset = address.terms.reduce((sum, term) => sum + (parseInteger(term) ?? 0n), 0n);
  const symbols = address.terms.filter((term) => parseInteger(term) === undefined).map(canonicalSymbol);
  const terms = [...symbols.sort(), `+${BigInt.asIntN(64, offset)}`];
  return `${address.segment ?? ""}[${formatSum({ ...address, terms })}]`;
}

/** Where a register gives the size, only some spellings repeat it for the memory operand. */
function memorySizeMatters({ mnemonic, operands }: Instruction): boolean {
  if (MIXED_SIZES.test(mnemonic) || SHIFT.test(mnemonic)) return true;
  if (operands.some(({ kind }) => kind === "register")) return false;
  const isAlwaysEightBytes = /^(jmp|call|push|pop)$/.test(mnemonic);
  return hasSeveralSizes(mnemonic) && !isAlwaysEightBytes;
}

/** How many bits of a number count, so that `-1` and `255` are the same to `cmp al`. */
function immediateBits(instruction: Instruction): number {
  const worksOnVectors = hasRegister(instruction, /^([xyz]?mm|k)/);
  if (worksOnVectors) return 8;
  return 8 * (instruction.operands[0]?.bytes ?? 8);
}

function canonicalValue({ kind, text, bytes, address, broadcast }: Operand, instruction: Instruction): string {
  if (address && broadcast !== undefined) return `every ${canonicalAddress(address)}`;
  if (address) return `${memorySizeMatters(instruction) ? bytes : ""} ${canonicalAddress(address)}`;
  const value = kind === "immediate" ? parseInteger(text) : undefined;
  if (value === undefined) return canonicalSymbol(text);
  return String(BigInt.asIntN(immediateBits(instruction), value));
}

function canonicalOperand(operand: Operand, instruction: Instruction): string {
  let text = canonicalValue(operand, instruction);
  if (operand.mask) text += ` ${operand.mask}`;
  if (operand.zeroing) text += " z";
  return text;
}

/** Keeps each register's width, and whether the instruction names it twice. No register can stand in for `rsp`. */
function withoutRegisterNames(text: string): string {
  const seen: string[] = [];
  return text.replace(REGISTER, (name) => {
    if (!seen.includes(name)) seen.push(name);
    return name === "rsp" ? name : `<${registerBytes(name)}:${seen.indexOf(name)}>`;
  });
}

/** Two instructions, in either syntax and from either compiler, are the same if this text is. */
export function canonicalForm(text: string, ignoreRegisters = false): string {
  let instruction = parseInstruction(text);
  instruction = withCanonicalNames(instruction);
  instruction = withTestAsOperand(instruction);
  instruction = withoutStringOperands(instruction);
  instruction = { ...instruction, operands: canonicalOperands(instruction) };
  const operands = instruction.operands.map((operand) => canonicalOperand(operand, instruction));
  const canonical = [...instruction.prefixes, instruction.mnemonic, ...operands].join();
  return ignoreRegisters ? withoutRegisterNames(canonical) : canonical;
}
