// The names and widths of x86-64's registers.

/** The general-purpose, vector and mask registers, which are those that a compiler chooses among. */
export const REGISTER =
  /\b(?:[xyz]mm\d\d?|r(?:[89]|1[0-5])[dwb]?|[re]?(?:[abcd]x|[sd]i|[sb]p)|[abcd][lh]|[sd]il|[sb]pl|k[0-7])\b/g;
/** Those, and the MMX, segment and x87 registers. */
const ANY_REGISTER = new RegExp(`^(${REGISTER.source}|mm[0-7]|[c-gs]s|st(\\(\\d\\))?)$`);

/** The first row to match counts. */
const WIDTHS: [names: RegExp, bytes: number][] = [
  [/^xmm/, 16],
  [/^ymm/, 32],
  [/^zmm/, 64],
  [/^st/, 10], // x87
  [/^[c-gs]s$/, 2], // segments
  [/^e|d$/, 4], // eax, r8d
  [/[lhb]$/, 1], // al, ah, r8b
  [/w$/, 2], // r8w
  [/^[rkm]/, 8], // rax, k1, mm0
];

export const isRegister = (text: string): boolean => ANY_REGISTER.test(text);

/** A name that matches no row is one like `ax`. */
export function registerBytes(name: string): number {
  return WIDTHS.find(([names]) => names.test(name))?.[1] ?? 2;
}
