// Cleans up the text of a roster's cells, and finds the email addresses in them.
import { Email } from "../../protocol/accounts";

const ZERO_WIDTH = /[\u200B\uFEFF]/g;
const SPACES_AND_CONTROLS = /[\s\p{Cc}]+/gu;
/** `="007"` is how a spreadsheet is told to keep an id's leading zeros. */
const TEXT_FORMULA = /^="(.*)"$/;
const AROUND_ADDRESSES = /[\s,;|/<>()"]+|mailto:/i;
const TRAILING_SEPARATOR = / ?[,;]$/;

export function tidyCell(cell: string): string {
  const text = cell.normalize("NFC").replace(ZERO_WIDTH, "").replace(SPACES_AND_CONTROLS, " ").trim();
  return text.replace(TEXT_FORMULA, "$1");
}

export const isEmail = (text: string): boolean => text.includes("@") && Email.safeParse(text).success;

/** The addresses in a cell, however they are separated or wrapped, as in "Al <al@example.edu>; bo@example.edu". */
export function emailsIn(cell: string): string[] {
  return cell.split(AROUND_ADDRESSES).filter(isEmail);
}

/** What is left of a cell such as "Al <al@example.edu>" or "mailto:al@example.edu" without the wrapping. */
export function addressIn(cell: string): string {
  const bracket = cell.lastIndexOf("<");
  const address = bracket >= 0 && cell.endsWith(">") ? cell.slice(bracket + 1, -1) : cell;
  return address.replace(/^mailto:/i, "").replace(TRAILING_SEPARATOR, "");
}
