/** The names and widths of x86-64's registers. */

export const REGISTER =
  /\b(?:[xyz]mm\d\d?|r(?:[89]|1[0-5])[dwb]?|[re]?(?:[abcd]x|[sd]i|[sb]p)|[abcd][lh]|[sd]il|[sb]pl|k[0-7])\b/g;
const ONLY_REGISTER = new RegExp(`^(${REGISTER.source}|mm[0-7]|[c-gs]s|st(\\(\\d\\))?)$`);

export const isRegister = (text: string): boolean => ONLY_REGISTER.test(text);

export function registerBytes(name: string): number {
  if (/^[xyz]mm/.test(name)) return 16 << "xyz".indexOf(name.charAt(0));
  if (name.startsWith("st")) return 10;
  if (/^[c-gs]s$/.test(name)) return 2;
  if (/^e|d$/.test(name)) return 4;
  if (/[lhb]$/.test(name)) return 1;
  return /^[rkm]/.test(name) && !name.endsWith("w") ? 8 : 2;
}
