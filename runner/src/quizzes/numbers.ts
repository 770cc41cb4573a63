// Reads a number as people type it: with its unit, a decimal comma or grouped digits.

export type TypedNumber = { value: number } | { problem: string };

/** Such as 1,234, whose comma may group thousands or start the decimals. */
const AMBIGUOUS_COMMA = /^[+-]?[1-9]\d{0,2},\d{3}$/;
/** Such as 1,234,567 or 1,234.5. */
const GROUPED_THOUSANDS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
/** Such as 12, .5 or 1e-3. `Number` would also take 0x10 and the empty string. */
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const DIGIT_SEPARATORS = /[\s_]/g;
const TYPOGRAPHIC_MINUS = "−";

function withoutUnit(text: string, unit: string): string {
  const hasUnit = unit !== "" && text.toLowerCase().endsWith(unit.toLowerCase());
  return hasUnit ? text.slice(0, -unit.length) : text;
}

export function readNumber(typed: string, unit = ""): TypedNumber {
  const text = withoutUnit(typed.trim(), unit).replace(DIGIT_SEPARATORS, "").replace(TYPOGRAPHIC_MINUS, "-");
  if (AMBIGUOUS_COMMA.test(text)) {
    return { problem: `${text} could mean ${text.replace(",", "")} or ${text.replace(",", ".")}. Type one of those.` };
  }
  const decimal = GROUPED_THOUSANDS.test(text) ? text.replaceAll(",", "") : text.replace(",", ".");
  const value = Number(decimal);
  if (DECIMAL.test(decimal) && Number.isFinite(value)) return { value };
  return { problem: "Type a number, such as 12 or 0.5." };
}
