/** Explains an x86-64 instruction, by filling its operands into a sentence. */
import { type Address, sumOf } from "../addresses";
import { type Instruction, type Operand, parseInstruction } from "../instruction";
import { shortName } from "../../symbols/mangling";
import { CONDITIONS, SCALAR, type Sentences } from "./scalar";
import { lanesOf, VECTOR } from "./vector";
import { X87 } from "./x87";

/** By the size of its operand, the registers in which a one-operand multiplication or division keeps two halves. */
const HALVES: Record<number, { high: string; low: string }> = {
  1: { high: "ah", low: "al" },
  2: { high: "dx", low: "ax" },
  4: { high: "edx", low: "eax" },
  8: { high: "rdx", low: "rax" },
};

const firstOf = (sentences: string): string => sentences.replace(/(?<=\.) [A-Z].*/, "");

function quoted(symbol: string): string {
  const text = symbol.replace(/@(PLT|GOTPCREL)/g, "");
  return `\`${text.length > 40 && text.includes("(") ? shortName(text) : text}\``;
}

/** `rip` is left out beside a symbol, since the assembler makes the two add up to the symbol's address. */
function addressText(address: Address): string {
  const isSymbolic = address.base === "rip" && address.terms.some((term) => !/^[+-]\d/.test(term));
  const sum = sumOf(isSymbolic ? { ...address, base: undefined } : address);
  return address.segment ? `${address.segment}:${sum}` : sum;
}

function describeMemory({ bytes, broadcast }: Operand, address: Address): string {
  const text = addressText(address);
  const repeated = broadcast === undefined ? "" : " (repeated in every lane)";
  if (/^\.L[\w.]+$/.test(text)) return `the constant ${quoted(text)}${repeated}`;
  if (text.endsWith("@GOTPCREL")) return `the linker's pointer to ${quoted(text)}`;
  const what = bytes === undefined ? "the memory" : bytes === 1 ? "the byte" : `the ${bytes} bytes`;
  return `${what} at ${quoted(text)}${/^rsp\b/.test(text) ? " on the stack" : ""}${repeated}`;
}

function describe(operand: Operand | undefined): string {
  // A shift that gives no count is by one place.
  if (!operand) return "1";
  const { kind, text, address } = operand;
  if (address) return describeMemory(operand, address);
  if (kind !== "immediate") return quoted(text);
  return /^[a-z_.]/i.test(text) ? `the address of ${quoted(text)}` : text;
}

/** The multiplications and divisions that name one operand, and take the rest from fixed registers. */
function withFixedRegisters({ mnemonic, operands }: Instruction): string | undefined {
  if (!/^i?(mul|div)$/.test(mnemonic) || operands.length !== 1) return undefined;
  const { high, low } = HALVES[operands[0]?.bytes ?? 8] ?? { high: "rdx", low: "rax" };
  if (mnemonic.endsWith("mul")) {
    return `Multiplies \`${low}\` by $0, with the product's high half in \`${high}\` and its low half in \`${low}\`.`;
  }
  const dividend = low === "al" ? "`ax`" : `the number in \`${high}\` and \`${low}\``;
  const results = `the quotient goes to \`${low}\` and the remainder to \`${high}\``;
  return `Divides ${dividend} by $0: ${results}. Division takes ten cycles or more.`;
}

/** Where an instruction is used for something other than its name says. */
function idiom({ mnemonic, operands }: Instruction, jumpsToLabel: boolean): string | undefined {
  const [first, second] = operands;
  const twice =
    operands.length > 1 &&
    operands.slice(-2).every(({ kind, text }) => kind === "register" && text === operands.at(-1)?.text);
  if (twice && /^(v?p?xor|sub$)/.test(mnemonic)) return "Sets $0 to zero, in the shortest way that there is.";
  if (twice && /^v?pcmpeq/.test(mnemonic)) return "Sets every bit of $0, since a register always equals itself.";
  if (twice && mnemonic === "test")
    return "Checks whether $0 is zero or negative. It only sets the flags that a later instruction acts on.";
  if (twice && mnemonic === "xchg") return "Does nothing: it is padding.";
  if (twice && mnemonic === "mov" && first?.bytes === 4)
    return "Clears the upper half of the 64-bit register that $0 is part of.";
  if (mnemonic === "lea")
    return `Works out ${quoted(second?.address ? addressText(second.address) : "")}, and puts that in $0. It is written like an address, but reads no memory.`;
  if (
    first?.kind === "register" &&
    first.text === "rsp" &&
    second?.kind === "immediate" &&
    /^(sub|add)$/.test(mnemonic)
  ) {
    return mnemonic === "sub" ? "Reserves $1 bytes of stack for this function." : "Gives back $1 bytes of stack.";
  }
  if (mnemonic === "mov" && second?.kind === "memory") return "Loads $1 into $0.";
  if (mnemonic === "mov" && first?.kind === "memory") return "Stores $1 in $0.";
  if (/^(call|jmp)$/.test(mnemonic) && first?.kind !== "name") {
    return `${mnemonic === "call" ? "Calls" : "Jumps to"} the address held in $0. The CPU has to guess where that is.`;
  }
  if (mnemonic === "jmp" && !jumpsToLabel && !/^(\.L|\d)/.test(first?.text ?? ""))
    return "Jumps to $0, which will return straight to this function's caller: a tail call.";
  return undefined;
}

function conditional(mnemonic: string): string | undefined {
  const [, verb, code = ""] = /^(j|set|cmov)(\w+)$/.exec(mnemonic) ?? [];
  const condition = CONDITIONS.find(([pattern]) => pattern.test(code))?.[1];
  if (!condition) return undefined;
  const test = `if the last comparison came out ${condition}`;
  if (verb === "j") return `Jumps to $0 ${test}. This is a branch, so the CPU guesses which way it will go.`;
  return verb === "set"
    ? `Sets $0 to 1 ${test}, and otherwise to 0. It needs no branch.`
    : `Copies $1 into $0 ${test}. It needs no branch, so there is nothing to guess.`;
}

function plainSentence({ mnemonic, operands }: Instruction): string | undefined {
  const find = (sentences: Sentences, name: string): string | undefined =>
    sentences.find(([pattern]) => pattern.test(name))?.[1];
  const vector = find(VECTOR, mnemonic.replace(/^v/, ""));
  // `movsd` and `cmpsd` each name two instructions: one on strings, and one on doubles.
  if (vector && operands.some(({ kind, text }) => kind === "register" && text.includes("mm"))) return vector;
  return find(SCALAR, mnemonic) ?? find(X87, mnemonic) ?? vector;
}

/** An AVX-512 mask limits an instruction to some lanes, so what is said of the whole vector must be narrowed. */
function withMask(sentence: string, { mnemonic, operands }: Instruction): string {
  const [destination, source] = operands;
  if (!destination?.mask || /blendm|compress|expand/.test(mnemonic)) return sentence;
  const selected = `the lanes that the mask \`${destination.mask}\` selects`;
  const becomeZero = destination.zeroing || /^k\d$/.test(destination.text);
  const others = becomeZero ? "become zero" : "keep their values";
  if (!/^vmov(dq[au]|[au]p)/.test(mnemonic)) {
    return `${firstOf(sentence)} It does so only in ${selected}, and the others ${others}.`;
  }
  const place = (operand: Operand | undefined): string => describe(operand && { ...operand, bytes: undefined });
  const copies = `Copies only ${selected} from ${place(source)} into ${place(destination)}.`;
  return `${copies} The other lanes ${source?.address ? "are not read, and " : ""}${others}.`;
}

/** `jumpsToLabel` says that the function has the label that the instruction names. */
export function explainX86(text: string, jumpsToLabel: boolean): string | undefined {
  const parsed = parseInstruction(text);
  const instruction = { ...parsed, operands: parsed.operands.filter(({ kind }) => kind !== "rounding") };
  const { prefixes, mnemonic: written, operands } = instruction;
  const mnemonic = prefixes.includes("rep") && written === "nop" ? "pause" : written;
  const sentence =
    idiom(instruction, jumpsToLabel) ??
    withFixedRegisters(instruction) ??
    conditional(mnemonic) ??
    plainSentence({ ...instruction, mnemonic });
  if (sentence === undefined) return mnemonic === "lock" ? "Makes the next instruction atomic." : undefined;
  const inputs = mnemonic.startsWith("v") ? 1 : 0;
  const places: Record<string, number> = { A: inputs, B: inputs + 1, M: operands.length - 2, L: operands.length - 1 };
  const said = sentence.replace(/\$([0-3ABELM])/g, (_, key: string) =>
    key === "E" ? lanesOf(mnemonic.replace(/^v/, "")) : describe(operands[places[key] ?? Number(key)]),
  );
  if (prefixes.includes("lock")) {
    return `${firstOf(said)} The lock prefix makes it atomic and a full fence, which costs about twenty cycles.`;
  }
  if (prefixes.some((prefix) => prefix.startsWith("rep"))) {
    if (/^(stos|movs|lods)/.test(mnemonic)) return `${firstOf(said)} It repeats \`rcx\` times.`;
    if (/^(scas|cmps)/.test(mnemonic)) return `${said} It repeats up to \`rcx\` times, until a comparison stops it.`;
  }
  return withMask(said, instruction);
}
