// Compares people's names, which lists write in different orders.

/** Letters, their accents and digits, in any script. */
const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/** The same for "Šimek, Zoë" as for "Zoë Šimek". */
export function nameKey(name: string): string {
  const words = name.toLowerCase().match(WORD) ?? [];
  return words.sort().join(" ");
}
