// Turns AT&T's mnemonics into Intel's. The two rarely collide, so Intel's pass through unchanged.

export interface Mnemonic {
  name: string;
  /** The size of a memory operand, where AT&T's mnemonic gives it. */
  bytes?: number | undefined;
}

/** The conditions of jumps, `set` and `cmov`. Those in one row are spellings of the same condition. */
export const CONDITION_SPELLINGS: readonly (readonly string[])[] = [
  ["e", "z"],
  ["ne", "nz"],
  ["g", "nle"],
  ["ge", "nl"],
  ["l", "nge"],
  ["le", "ng"],
  ["a", "nbe"],
  ["ae", "nb", "nc"],
  ["b", "nae", "c"],
  ["be", "na"],
  ["s"],
  ["ns"],
  ["o"],
  ["no"],
  ["p", "pe"],
  ["np", "po"],
];
const CONDITION = CONDITION_SPELLINGS.flat().join("|");
const CONDITIONAL_MOVE = new RegExp(`^cmov(${CONDITION})$`);

const RENAMED = new Map<string, Mnemonic>([
  ["cbtw", { name: "cbw" }],
  ["cwtl", { name: "cwde" }],
  ["cltq", { name: "cdqe" }],
  ["cwtd", { name: "cwd" }],
  ["cltd", { name: "cdq" }],
  ["cqto", { name: "cqo" }],
  ["movslq", { name: "movsxd", bytes: 4 }],
]);

/** The mnemonics to which AT&T syntax adds a letter for the size. */
const SIZED = `
  mov movabs movbe movnti lea ad[dc] ad[co]x s[ub]b i?mul mulx i?div inc dec neg not andn? x?or s[ah][lr][dx]?
  r[oc][lr] rorx cmp test bt[src]? bs[fr] bswap [lt]zcnt popcnt bls[ir] blsmsk bextr bzhi pdep pext push pop call ret
  jmp nop enter leave xchg xadd cmpxchg crc32 rdrand rdseed in out cmov(?:${CONDITION}) v?cvtu?si2s[sd] v?cvtt?s[sd]2u?si`;
const INTEGER_STEMS = SIZED.trim().split(/\s+/).join("|");
const FLOAT_STEMS = "ld|stp?|sttp|add|subr?|mul|divr?|comp?";

/** Each pattern captures Intel's mnemonic and AT&T's suffix, whose meaning in bytes is beside it. */
const SUFFIX_RULES: [pattern: RegExp, sizes: Record<string, number>][] = [
  [new RegExp(`^(${INTEGER_STEMS})([bwlq])$`), { b: 1, w: 2, l: 4, q: 8 }],
  [new RegExp(`^(f(?:${FLOAT_STEMS}))([slt])$`), { s: 4, l: 8, t: 10 }],
  [new RegExp(`^(fi(?:${FLOAT_STEMS}))(s|l|ll|q)$`), { s: 2, l: 4, ll: 8, q: 8 }],
  [/^(vcvtt?pd2(?:ps|u?dq)|vcvtu?qq2ps|vfpclassp[sd])([xyz])$/, { x: 16, y: 32, z: 64 }],
];
const TAKES_SUFFIX = new RegExp(`^(${INTEGER_STEMS}|fi?(${FLOAT_STEMS}))$`);

/** Whether this mnemonic of Intel's can work on memory of several sizes. */
export const hasSeveralSizes = (name: string): boolean => TAKES_SUFFIX.test(name);

export function intelMnemonic(word: string): Mnemonic {
  const renamed = RENAMED.get(word);
  if (renamed) return renamed;
  // The last letter of `cmovl` and `cmovb` is their condition, and not a size.
  if (CONDITIONAL_MOVE.test(word)) return { name: word };
  // For a string instruction, AT&T's "long" is Intel's "doubleword".
  if (/^(movs|stos|lods|scas|cmps)l$/.test(word)) return { name: word.replace(/l$/, "d") };
  // `movzbl` is `movzx` from a byte. After `movz`, the size of the destination may be left out.
  const [, extension, source] = /^mov([sz])([bw])[wlq]$/.exec(word) ?? /^mov(z)([bw])$/.exec(word) ?? [];
  if (extension) return { name: `mov${extension}x`, bytes: source === "b" ? 1 : 2 };
  for (const [pattern, sizes] of SUFFIX_RULES) {
    const [, name, suffix = ""] = pattern.exec(word) ?? [];
    if (name) return { name, bytes: sizes[suffix] };
  }
  return { name: word };
}
