export type Reading = { value: number } | { problem: string };

/** Reads a number as people type it: with its unit, a decimal comma or grouped digits. It does not guess at `1,234`. */
export function readNumber(typed: string, unit = ""): Reading {
  let text = typed.trim();
  if (unit !== "" && text.toLowerCase().endsWith(unit.toLowerCase())) text = text.slice(0, -unit.length);
  text = text.replace(/[\s_]/g, "").replace("−", "-");
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    return { problem: `${text} could mean ${text.replace(",", "")} or ${text.replace(",", ".")}. Type one of those.` };
  }
  text = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(",", "") : text.replace(",", ".");
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? { value } : { problem: "Type a number, such as 12 or 0.5." };
}
