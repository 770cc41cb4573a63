export interface Operand {
  kind: "register" | "immediate" | "memory" | "name";
  /** As Intel syntax has it. For memory, the address. */
  text: string;
  /** Of a register, or of memory where the syntax says. */
  bytes?: number | undefined;
}

export interface Instruction {
  prefixes: string[];
  /** Intel's, whichever syntax it was in. */
  mnemonic: string;
  /** The destination first. */
  operands: Operand[];
}

export const isLabel = (text: string): boolean => text.endsWith(":");

export const REGISTER =
  /\b(?:[xyz]mm\d\d?|r(?:[89]|1[0-5])[dwb]?|[re]?(?:[abcd]x|[sd]i|[sb]p)|[abcd][lh]|[sd]il|[sb]pl|k[0-7])\b/g;
const ONLY_REGISTER = new RegExp(`^(${REGISTER.source}|st(\\(\\d\\))?)(\\s*\\{.*\\})*$`);
const PREFIX = /^(lock|rep|repn?[ez]|notrack|bnd|data16|rex\.?\w*|[c-gs]s|addr32);?$/;
const SIZES: Record<string, number> = {
  byte: 1,
  word: 2,
  dword: 4,
  qword: 8,
  tbyte: 10,
  xmmword: 16,
  ymmword: 32,
  zmmword: 64,
};
const SUFFIXES: Record<string, number> = { b: 1, w: 2, l: 4, q: 8 };
const ATT_NAMES: Record<string, string> = { cltq: "cdqe", cltd: "cdq", cqto: "cqo", cwtl: "cwde", movslq: "movsxd" };
/** The mnemonics to which AT&T syntax adds a letter for the size. */
const SUFFIXED =
  /^(mov|movabs|movbe|lea|ad[dc]|s[ub]b|i?mul|mulx|i?div|inc|dec|neg|not|andn?|x?or|s[ah][lr][dx]?|ro[lr]x?|cmp|test|bt[src]?|bs[fr]|bswap|[lt]zcnt|popcnt|bls[ir]|bzhi|pdep|pext|push|pop|call|ret|jmp|nop|leave|xchg|xadd|cmpxchg|crc32|cmov\w{1,3}|v?cvtsi2s[sd]|v?cvtts[sd]2si)([bwlq])$/;

export function registerBytes(name: string): number {
  if (/^[xyz]mm/.test(name)) return 16 << "xyz".indexOf(name[0] as string);
  if (/^e|d$/.test(name)) return 4;
  if (/[lhb]$/.test(name)) return 1;
  return /^[rk]/.test(name) && !name.endsWith("w") ? 8 : 2;
}

/** Splits at the commas that are in no bracket. */
function splitOperands(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const letter of text.replace(/operator[<>=-]+/g, (name) => name.replaceAll("<", "‹").replaceAll(">", "›"))) {
    depth += Number("([<{".includes(letter)) - Number(")]>}".includes(letter));
    if (letter === "," && depth <= 0) parts.push("");
    else parts[parts.length - 1] += letter === "‹" ? "<" : letter === "›" ? ">" : letter;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

const plain = (name: string): string => name.replace(/@(PLT|GOTPCREL)/g, "");

function intelOperand(text: string): Operand {
  if (ONLY_REGISTER.test(text)) return { kind: "register", text, bytes: registerBytes(text.replace(/\W.*/, "")) };
  if (/^-?(\d+|0x[\da-f]+)$/.test(text)) return { kind: "immediate", text };
  const [, size, rest = text] = /^\[?(\w+) (?:PTR|ptr|BCST) (.*)$/.exec(text) ?? [];
  if (!size && !/\[[^\]]*\]$/.test(text.replace(/ \[clone [^\]]*\]|\[\]/g, "")))
    return { kind: "name", text: plain(text) };
  const address = plain(rest)
    .replace(/^(.+)\[(?!clone|abi)/, "$1+")
    .replace(/^\[|\]+$/g, "")
    .replace(/ ([+-]) /g, "$1")
    .replace(":+", ":");
  return { kind: "memory", text: address.replace(/^rip\+(?!0x)|\+rip\b/, ""), bytes: SIZES[size?.toLowerCase() ?? ""] };
}

function attOperand(given: string, bytes: number | undefined, jumps: boolean): Operand {
  const text = given.replace(/^\*/, "");
  if (text.startsWith("$")) return { kind: "immediate", text: text.slice(1) };
  if (/^%\w+(\(\d\))?(\{.*)?$/.test(text)) return intelOperand(text.replaceAll("%", ""));
  const [whole, offset = "", base = "", index, scale] = /^(.*)\((%\w+)?(?:, ?(%\w+)(?:, ?(\d))?)?\)$/.exec(text) ?? [];
  if (whole === undefined || !(base || index))
    return { kind: jumps && text === given ? "name" : "memory", text: plain(text).replace("%", ""), bytes };
  const parts = [
    base !== "%rip" && base,
    index && (scale && scale !== "1" ? `${index}*${scale}` : index),
    plain(offset),
  ];
  return { kind: "memory", text: parts.filter(Boolean).join("+").replaceAll("%", "").replace("+-", "-"), bytes };
}

/** Reads one x86-64 instruction in either syntax. */
export function parseInstruction(text: string): Instruction {
  const words = text.split(" ");
  const prefixes: string[] = [];
  while (words.length > 1 && PREFIX.test(words[0] as string)) prefixes.push((words.shift() as string).replace(";", ""));
  const [word = "", ...rest] = words;
  const operands = splitOperands(rest.join(" "));
  const [, stem, suffix = ""] = /^cmov(n?[bl]|sl)$/.test(word) ? [] : (SUFFIXED.exec(word) ?? []);
  const [, extension, from = ""] = /^mov([sz])([bw])[wlq]$/.exec(word) ?? [];
  const att = /(^|[ ,(*])[%$]/.test(rest.join(" "));
  if (!att && word === "movq") return { prefixes, mnemonic: word, operands: operands.map(intelOperand) };
  const vectorMove = word === "movq" && text.includes("%xmm");
  const mnemonic = ATT_NAMES[word] ?? (extension ? `mov${extension}x` : vectorMove ? word : (stem ?? word));
  if (!att) return { prefixes, mnemonic, operands: operands.map(intelOperand) };
  const bytes = word === "movslq" ? 4 : SUFFIXES[from || suffix];
  return {
    prefixes,
    mnemonic,
    operands: operands.reverse().map((each) => attOperand(each, bytes, /^(j|call)/.test(word))),
  };
}
