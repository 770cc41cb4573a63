// Finds where a roster's table starts, and which of its columns holds what.
import { addressIn, emailsIn, isEmail } from "./cells";
import { type Columns, columnsOf } from "./columns";

/** How far down the headings are looked for. */
export const TOP_ROWS = 30;
const LETTER = /\p{L}/u;

export interface Row {
  line: number;
  cells: string[];
}

export interface Layout {
  columns: Columns;
  headings: Row | undefined;
}

/** The number of cells, not counting the empty ones at the end. */
export const widthOf = ({ cells }: Row): number => cells.findLastIndex((cell) => cell !== "") + 1;

const emailCount = ({ cells }: Row): number => cells.flatMap(emailsIn).length;

/** A list without headings can be read only if it is emails alone, or a name and an email. */
function columnsWithoutHeadings(top: Row[]): Columns | undefined {
  // A title, or a line with two emails, is left out later, and says nothing about the lines that follow it.
  const first = top.find((row) => emailCount(row) === 1);
  if (!first) {
    const allHaveSeveralEmails = top.length > 0 && top.every((row) => emailCount(row) > 1);
    return allHaveSeveralEmails ? { email: 0 } : undefined;
  }
  const cells = first.cells.slice(0, widthOf(first));
  if (cells.length > 2) return undefined;
  // Above two columns, a line without an email may be headings that we do not know.
  const hasTitle = top.slice(0, top.indexOf(first)).some((row) => emailCount(row) === 0);
  if (hasTitle && cells.length > 1) return undefined;

  const email = cells.findIndex((cell) => isEmail(addressIn(cell)));
  if (email < 0) return undefined;
  const other = email === 0 ? 1 : 0;
  const otherIsName = LETTER.test(cells[other] ?? "");
  return otherIsName ? { email, name: other } : { email };
}

/** Sorts the better first: one with headings, and then the one that knows more columns. */
export function compareLayouts(a: Layout, b: Layout): number {
  if (a.headings && !b.headings) return -1;
  if (b.headings && !a.headings) return 1;
  return Object.keys(b.columns).length - Object.keys(a.columns).length;
}

/** Undefined if the rows have no column of emails. */
export function layoutOf(rows: Row[]): Layout | undefined {
  const top = rows.slice(0, TOP_ROWS);
  const fromCanvas = top.some(({ cells }) => cells[0] === "Points Possible");
  const candidates: Layout[] = [];
  for (const row of top) {
    const columns = columnsOf(row.cells, fromCanvas);
    if (columns) candidates.push({ headings: row, columns });
  }
  const columns = columnsWithoutHeadings(top);
  if (columns) candidates.push({ headings: undefined, columns });
  return candidates.sort(compareLayouts)[0];
}
