// Reads the people in a roster's rows. A bad row is reported, and does not stop the others.
import type { Person, RosterReport } from "../../protocol/teaching";
import { emailKey } from "../accounts/accounts";
import { Refusal } from "../refusal";
import { addressIn, emailsIn, isEmail } from "./cells";
import { type Columns, type Field, FIELD_TITLES } from "./columns";
import { type Layout, type Row, widthOf } from "./layout";

export const MOST_ROSTER_ROWS = 10_000;
const LONGEST_CELL = 254;
const LONGEST_QUOTED_ROW = 200;
/** Rows that Canvas adds to an exported gradebook. */
const NOT_A_STUDENT = /^(points possible|student, test|test student)$/i;
/** What a program leaves in place of a letter that its encoding does not have. */
const LOST_LETTER = /[\uFFFD?]/;
/** A program that took the column for numbers may have written the id 1007 as 1007.0. */
const ID_AS_DECIMAL = /^(\d+)\.0$/;
/** Such as 1.23457E+11. */
const ROUNDED_ID = /^\d[.,]\d+E\+\d+$/i;

export interface Roster extends Omit<RosterReport, "rows"> {
  rows: (Person & { line: number })[];
}

function personOf({ cells }: Row, columns: Columns): Person {
  const cell = (field: Field): string => {
    const index = columns[field];
    return index === undefined ? "" : (cells[index] ?? "");
  };
  const id = (field: Field): string => cell(field).replace(ID_AS_DECIMAL, "$1");
  return {
    name: cell("name") || `${cell("first")} ${cell("last")}`.trim(),
    email: addressIn(cell("email")),
    number: id("number"),
    login: cell("login"),
    lmsId: id("lmsId"),
    section: cell("section"),
  };
}

/** How many different emails a row has. Those in a column of their own, such as a login or a tutor's, do not count. */
function countEmails({ cells }: Row, { columns, headings }: Layout): number {
  const studentColumns = [columns.email, columns.name, columns.first, columns.last];
  const headedColumns = headings?.cells.length ?? 0;
  const searched = cells.filter((_, index) => studentColumns.includes(index) || index >= headedColumns);
  return new Set(searched.flatMap(emailsIn).map(emailKey)).size;
}

function problemWith(person: Person, row: Row, layout: Layout, lineOfEmail: Map<string, number>): string | undefined {
  const emails = countEmails(row, layout);
  if (emails > 1) return `It has ${emails} emails. Give each student a line of their own, with one email.`;
  if (layout.headings && widthOf(row) > layout.headings.cells.length) {
    return "It has more cells than there are headings. Put quotes around a name that has a comma.";
  }
  if (Object.values(person).some((text) => text.length > LONGEST_CELL)) {
    return `A cell has more than ${LONGEST_CELL} characters. Look for a quote that is not closed.`;
  }
  if (person.email === "") return "It has no email.";
  if (!isEmail(person.email)) return `"${person.email}" is not an email address.`;
  const damaged = [person.name, person.email].find((text) => LOST_LETTER.test(text));
  if (damaged) return `A letter of "${damaged}" was lost when the file was saved. Save the list as .xlsx or CSV UTF-8.`;
  if (ROUNDED_ID.test(person.number)) {
    return `The spreadsheet has rounded the id to ${person.number}. Format that column as text, and fill it in again.`;
  }
  const earlierLine = lineOfEmail.get(emailKey(person.email));
  if (earlierLine !== undefined) return `It has the same email as line ${earlierLine}.`;
  return undefined;
}

function holdsNobody(person: Person, row: Row, { columns, headings }: Layout): boolean {
  // Canvas has a row that only says which assignments are posted by hand.
  const isCanvasNote = columns.lmsId !== undefined && Object.values(person).every((value) => value === "");
  const repeatsHeadings = row.cells.join() === headings?.cells.join();
  return isCanvasNote || repeatsHeadings || widthOf(row) === 0 || NOT_A_STUDENT.test(person.name);
}

/** What each column was read as, from left to right. */
function describeColumns({ columns, headings }: Layout): Roster["columns"] {
  const fields = Object.entries(columns) as [Field, number][];
  fields.sort(([, a], [, b]) => a - b);
  return fields.map(([field, index]) => ({
    heading: headings?.cells[index] ?? `Column ${index + 1}`,
    readAs: FIELD_TITLES[field],
  }));
}

export function peopleIn(table: Row[], layout: Layout): Pick<Roster, "columns" | "rows" | "problems"> {
  const headingsLine = layout.headings?.line ?? 0;
  const body = table.filter(({ line }) => line > headingsLine);
  if (body.length > MOST_ROSTER_ROWS) throw new Refusal(413, `A roster may have ${MOST_ROSTER_ROWS} rows.`);

  const rows: Roster["rows"] = [];
  const problems: Roster["problems"] = [];
  const lineOfEmail = new Map<string, number>();
  for (const row of body) {
    const person = personOf(row, layout.columns);
    if (holdsNobody(person, row, layout)) continue;
    const problem = problemWith(person, row, layout, lineOfEmail);
    if (problem) {
      const text = row.cells.filter((cell) => cell !== "").join(", ");
      problems.push({ line: row.line, text: text.slice(0, LONGEST_QUOTED_ROW), problem });
    } else {
      lineOfEmail.set(emailKey(person.email), row.line);
      rows.push({ ...person, line: row.line });
    }
  }
  return { columns: describeColumns(layout), rows, problems };
}
