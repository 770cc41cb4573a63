// Explains an x86-64 instruction, by filling its operands into a sentence. A sentence has these placeholders:
//
//   $0 to $3  the operands, of which $0 is the destination
//   $M, $L    the last but one, and the last
//   $A, $B    the two inputs of a vector instruction
//   $E        what its lanes hold, such as "32-bit integers"
import { findSentence } from "../../sentences";
import { type Instruction, type Operand, parseInstruction } from "../instruction";
import { idiomSentence } from "./idioms";
import { describeOperand } from "./operands";
import { CONDITIONS, SCALAR } from "./scalar";
import { laneTypeOf, VECTOR } from "./vector";
import { X87 } from "./x87";

const firstSentence = (text: string): string => text.replace(/(?<=\.) [A-Z].*/, "");
const withoutAvxPrefix = (mnemonic: string): string => mnemonic.replace(/^v/, "");

function conditionalSentence({ mnemonic }: Instruction): string | undefined {
  const [, verb, code = ""] = /^(j|set|cmov)(\w+)$/.exec(mnemonic) ?? [];
  const condition = findSentence(CONDITIONS, code);
  if (!condition) return undefined;
  const test = `if the last comparison came out ${condition}`;
  if (verb === "j") return `Jumps to $0 ${test}. This is a branch, so the CPU guesses which way it will go.`;
  if (verb === "set") return `Sets $0 to 1 ${test}, and otherwise to 0. It needs no branch.`;
  return `Copies $1 into $0 ${test}. It needs no branch, so there is nothing to guess.`;
}

function tableSentence({ mnemonic, operands }: Instruction): string | undefined {
  const vector = findSentence(VECTOR, withoutAvxPrefix(mnemonic));
  // `movsd` and `cmpsd` each name two instructions: one on strings, and one on doubles.
  const hasVectorRegister = operands.some(({ kind, text }) => kind === "register" && text.includes("mm"));
  if (vector && hasVectorRegister) return vector;
  return findSentence(SCALAR, mnemonic) ?? findSentence(X87, mnemonic) ?? vector;
}

function fillPlaceholders(sentence: string, { mnemonic, operands }: Instruction): string {
  // In SSE the destination is also the first input. AVX names both inputs after it.
  const firstInput = mnemonic.startsWith("v") ? 1 : 0;
  const operandIndices: Record<string, number> = {
    A: firstInput,
    B: firstInput + 1,
    M: operands.length - 2,
    L: operands.length - 1,
  };
  return sentence.replace(/\$([0-3ABELM])/g, (_, key: string) => {
    if (key === "E") return laneTypeOf(withoutAvxPrefix(mnemonic));
    return describeOperand(operands[operandIndices[key] ?? Number(key)]);
  });
}

/** An AVX-512 mask limits an instruction to some lanes, so what is said of the whole vector must be narrowed. */
function withMask(explanation: string, { mnemonic, operands }: Instruction): string {
  const [destination, source] = operands;
  const alreadyMentionsMask = /blendm|compress|expand/.test(mnemonic);
  if (!destination?.mask || alreadyMentionsMask) return explanation;

  const selected = `the lanes that the mask \`${destination.mask}\` selects`;
  const writesMaskRegister = /^k\d$/.test(destination.text);
  const others = destination.zeroing || writesMaskRegister ? "become zero" : "keep their values";
  const isCopy = /^vmov(dq[au]|[au]p)/.test(mnemonic);
  if (!isCopy) return `${firstSentence(explanation)} It does so only in ${selected}, and the others ${others}.`;

  const withoutSize = (operand: Operand | undefined): string =>
    describeOperand(operand && { ...operand, bytes: undefined });
  const copies = `Copies only ${selected} from ${withoutSize(source)} into ${withoutSize(destination)}.`;
  return `${copies} The other lanes ${source?.address ? "are not read, and " : ""}${others}.`;
}

/** Undefined if the instruction has no prefix that changes its meaning. */
function withPrefix(explanation: string, { prefixes, mnemonic }: Instruction): string | undefined {
  if (prefixes.includes("lock")) {
    const lock = "The lock prefix makes it atomic and a full fence, which costs about twenty cycles.";
    return `${firstSentence(explanation)} ${lock}`;
  }
  if (!prefixes.some((prefix) => prefix.startsWith("rep"))) return undefined;
  if (/^(stos|movs|lods)/.test(mnemonic)) return `${firstSentence(explanation)} It repeats \`rcx\` times.`;
  if (/^(scas|cmps)/.test(mnemonic)) {
    return `${explanation} It repeats up to \`rcx\` times, until a comparison stops it.`;
  }
  return undefined;
}

export function explainX86(text: string, namesOwnLabel: boolean): string | undefined {
  const instruction = parseInstruction(text);
  instruction.operands = instruction.operands.filter(({ kind }) => kind !== "rounding");
  if (instruction.mnemonic === "nop" && instruction.prefixes.includes("rep")) instruction.mnemonic = "pause";
  if (instruction.mnemonic === "lock") return "Makes the next instruction atomic.";

  const sentence =
    idiomSentence(instruction, namesOwnLabel) ?? conditionalSentence(instruction) ?? tableSentence(instruction);
  if (sentence === undefined) return undefined;
  const explanation = fillPlaceholders(sentence, instruction);
  return withPrefix(explanation, instruction) ?? withMask(explanation, instruction);
}
