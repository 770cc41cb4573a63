// Compares people's names, which lists write in different orders.

/** The same for "Šimek, Zoë" as for "Zoë Šimek". */
export function nameKey(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).sort().join(" ");
}
