// Finds where a roster's table starts, and which of its columns holds what.
import { Email } from "../../protocol/accounts";
import { type Columns, columnsOf } from "./columns";

/** How far down the headings are looked for. */
export const TOP_ROWS = 30;

export interface Row {
  line: number;
  cells: string[];
}

export interface Layout {
  columns: Columns;
  headings: Row | undefined;
}

export function tidyCell(cell: string): string {
  return (
    cell
      .normalize("NFC")
      .replace(/[\u200B\uFEFF]/g, "")
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
      // How a spreadsheet is told to keep an id's leading zeros.
      .replace(/^="(.*)"$/, "$1")
  );
}

/** The addresses in a cell, however they are separated or wrapped, as in "Al <al@example.edu>; bo@example.edu". */
export function emailsIn(cell: string): string[] {
  return cell.split(/[\s,;|/<>()"]+|mailto:/i).filter((word) => word.includes("@") && Email.safeParse(word).success);
}

/** A list without headings can be read only if it is emails alone, or a name and an email. */
function unheaded(top: Row[]): Columns | undefined {
  const emailCount = ({ cells }: Row): number => cells.flatMap(emailsIn).length;
  // A title, or a line with two emails, is left out later, and says nothing about the lines that follow it.
  const first = top.find((row) => emailCount(row) === 1);
  if (!first) return top.length > 0 && top.every((row) => emailCount(row) > 1) ? { email: 0 } : undefined;
  const cells = first.cells.slice(0, first.cells.findLastIndex(Boolean) + 1);
  // Above two columns, a line without an email may be headings that we do not know.
  const hasTitle = top.slice(0, top.indexOf(first)).some((row) => emailCount(row) === 0);
  if (hasTitle && cells.length > 1) return undefined;
  const email = cells.findIndex((cell) => Email.safeParse(addressIn(cell)).success);
  if (email < 0 || cells.length > 2) return undefined;
  return /\p{L}/u.test(cells[1 - email] ?? "") ? { email, name: 1 - email } : { email };
}

/** What is left of a cell such as "Al <al@example.edu>" or "mailto:al@example.edu" without the wrapping. */
export function addressIn(cell: string): string {
  const bracket = cell.lastIndexOf("<");
  const address = bracket >= 0 && cell.endsWith(">") ? cell.slice(bracket + 1, -1) : cell;
  return address.replace(/^mailto:/i, "").replace(/ ?[,;]$/, "");
}

/** Sorts the better first: one with headings, and then the one that knows more columns. */
export function compareLayouts(a: Layout, b: Layout): number {
  const headed = Number(b.headings !== undefined) - Number(a.headings !== undefined);
  return headed || Object.keys(b.columns).length - Object.keys(a.columns).length;
}

/** Undefined if the rows have no column of emails. */
export function layoutOf(rows: Row[]): Layout | undefined {
  const top = rows.slice(0, TOP_ROWS);
  const fromCanvas = top.some(({ cells }) => cells[0] === "Points Possible");
  const layouts = top.map((headings) => ({ headings, columns: columnsOf(headings.cells, fromCanvas) }));
  return [...layouts, { headings: undefined, columns: unheaded(top) }]
    .filter((layout): layout is Layout => layout.columns !== undefined)
    .sort(compareLayouts)[0];
}
