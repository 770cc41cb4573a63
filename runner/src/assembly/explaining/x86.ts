import { type Instruction, type Operand, parseInstruction } from "../instruction";
import { shortName } from "../names";
import { CONDITIONS, SCALAR } from "./scalar";
import { lanesOf, VECTOR } from "./vector";

const quoted = (text: string): string => `\`${text.length > 40 && text.includes("(") ? shortName(text) : text}\``;

function describe(operand: Operand | undefined): string {
  // A shift that gives no count is by one place.
  if (!operand) return "1";
  const { kind, text, bytes } = operand;
  if (kind === "immediate") return text;
  if (kind !== "memory") return quoted(text);
  if (/^\.L[\w.]+$/.test(text)) return `the constant ${quoted(text)}`;
  const what = bytes === undefined ? "the memory" : bytes === 1 ? "the byte" : `the ${bytes} bytes`;
  return `${what} at ${quoted(text)}${/^rsp\b/.test(text) ? " on the stack" : ""}`;
}

/** Where an instruction is used for something other than its name says. */
function idiom({ mnemonic, operands }: Instruction): string | undefined {
  const [first, second] = operands;
  const twice =
    operands.length > 1 && operands.at(-1)?.text === operands.at(-2)?.text && operands.at(-1)?.kind === "register";
  if (twice && /^(v?p?xor|sub$)/.test(mnemonic)) return "Sets $0 to zero, in the shortest way that there is.";
  if (twice && /^v?pcmpeq/.test(mnemonic)) return "Sets every bit of $0, since a register always equals itself.";
  if (twice && mnemonic === "test")
    return "Checks whether $0 is zero or negative. It only sets the flags that a later instruction acts on.";
  if (twice && mnemonic === "xchg") return "Does nothing: it is padding.";
  if (twice && mnemonic === "mov" && first?.bytes === 4)
    return "Clears the upper half of the 64-bit register that $0 is part of.";
  if (mnemonic === "lea")
    return `Works out ${quoted(second?.text ?? "")}, and puts that in $0. It is written like an address, but reads no memory.`;
  if (first?.text === "rsp" && second?.kind === "immediate" && /^(sub|add)$/.test(mnemonic)) {
    return mnemonic === "sub" ? "Reserves $1 bytes of stack for this function." : "Gives back $1 bytes of stack.";
  }
  if (mnemonic === "mov" && second?.kind === "memory") return "Loads $1 into $0.";
  if (mnemonic === "mov" && first?.kind === "memory") return "Stores $1 in $0.";
  if (/^i?mul$/.test(mnemonic) && operands.length === 1)
    return "Multiplies the accumulator by $0, with the product's high half in `rdx` and its low half in `rax`.";
  if (/^(call|jmp)$/.test(mnemonic) && first?.kind !== "name") {
    return `${mnemonic === "call" ? "Calls" : "Jumps to"} the address held in $0. The CPU has to guess where that is.`;
  }
  if (mnemonic === "jmp" && !first?.text.startsWith(".L"))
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

export function explainX86(text: string): string | undefined {
  const instruction = parseInstruction(text);
  const { prefixes, mnemonic, operands } = instruction;
  const plain = mnemonic.replace(/^v/, "");
  const find = (sentences: typeof SCALAR, name: string): string | undefined =>
    sentences.find(([pattern]) => pattern.test(name))?.[1];
  const sentence = idiom(instruction) ?? conditional(mnemonic) ?? find(SCALAR, mnemonic) ?? find(VECTOR, plain);
  if (sentence === undefined) return mnemonic === "lock" ? "Makes the next instruction atomic." : undefined;
  const inputs = mnemonic.startsWith("v") ? 1 : 0;
  const places: Record<string, number> = { A: inputs, B: inputs + 1, M: operands.length - 2, L: operands.length - 1 };
  const said = sentence.replace(/\$(\w)/g, (_, key: string) =>
    key === "E" ? lanesOf(plain) : describe(operands[places[key] ?? Number(key)]),
  );
  const first = said.replace(/(?<=\.) [A-Z].*/, "");
  if (prefixes.includes("lock"))
    return `${first} The lock prefix makes it atomic and a full fence, which costs about twenty cycles.`;
  return prefixes.includes("rep") && /^(stos|movs)/.test(mnemonic) ? `${first} It repeats \`rcx\` times.` : said;
}
