// Reads the people in a roster's rows. A bad row is named, and does not stop the others.
import { Email } from "../../protocol/accounts";
import type { Person, RosterReport } from "../../protocol/teaching";
import { emailKey } from "../accounts/accounts";
import { Refusal } from "../refusal";
import { type Columns, type Field, FIELD_TITLES } from "./columns";
import { addressIn, emailsIn, type Layout, type Row } from "./layout";

export const MOST_ROSTER_ROWS = 10_000;
const LONGEST_CELL = 254;
/** Rows that Canvas adds to an exported gradebook. */
const NOT_A_STUDENT = /^(points possible|student, test|test student)$/i;
/** What a program leaves in place of a letter that its encoding does not have. */
const LOST_LETTER = /[\uFFFD?]/;

export interface Roster extends Omit<RosterReport, "rows"> {
  rows: (Person & { line: number })[];
}

function personOf({ cells }: Row, columns: Columns): Person {
  const cell = (field: Field): string => cells[columns[field] ?? -1] ?? "";
  // A program that took the column for numbers may have written 1007 as 1007.0.
  const id = (field: Field): string => cell(field).replace(/^(\d+)\.0$/, "$1");
  return {
    name: cell("name") || `${cell("first")} ${cell("last")}`.trim(),
    email: addressIn(cell("email")),
    number: id("number"),
    login: cell("login"),
    lmsId: id("lmsId"),
    section: cell("section"),
  };
}

/** The row's different emails. Those in a column of their own, such as a login or a tutor's email, do not count. */
function emailsOf({ cells }: Row, { columns, headings }: Layout): string[] {
  const own = [columns.email, columns.name, columns.first, columns.last];
  const searched = headings ? cells.filter((_, at) => own.includes(at) || at >= headings.cells.length) : cells;
  return [...new Set(searched.flatMap(emailsIn).map(emailKey))];
}

function problemWith(person: Person, row: Row, layout: Layout): string | undefined {
  const emails = emailsOf(row, layout);
  if (emails.length > 1)
    return `It has ${emails.length} emails. Give each student a line of their own, with one email.`;
  if (layout.headings && row.cells.findLastIndex(Boolean) >= layout.headings.cells.length) {
    return "It has more cells than there are headings. Put quotes around a name that has a comma.";
  }
  if (Object.values(person).some((text) => text.length > LONGEST_CELL)) {
    return `A cell has more than ${LONGEST_CELL} characters. Look for a quote that is not closed.`;
  }
  if (person.email === "") return "It has no email.";
  if (!Email.safeParse(person.email).success) return `"${person.email}" is not an email address.`;
  const damaged = [person.name, person.email].find((text) => LOST_LETTER.test(text));
  if (damaged) return `A letter of "${damaged}" was lost when the file was saved. Save the list as .xlsx or CSV UTF-8.`;
  if (/^\d[.,]\d+E\+\d+$/i.test(person.number)) {
    return `The spreadsheet has rounded the id to ${person.number}. Format that column as text, and fill it in again.`;
  }
  return undefined;
}

function holdsNobody(person: Person, { cells }: Row, { columns, headings }: Layout): boolean {
  // Canvas has a row that only says which assignments are posted by hand.
  const isCanvasNote = columns.lmsId !== undefined && Object.values(person).every((value) => value === "");
  const repeatsHeadings = cells.join() === headings?.cells.join();
  return isCanvasNote || repeatsHeadings || !cells.some(Boolean) || NOT_A_STUDENT.test(person.name);
}

export function peopleIn(table: Row[], layout: Layout): Pick<Roster, "columns" | "rows" | "problems"> {
  const { headings } = layout;
  const body = table.filter(({ line }) => line > (headings?.line ?? 0));
  if (body.length > MOST_ROSTER_ROWS) throw new Refusal(413, `A roster may have ${MOST_ROSTER_ROWS} rows.`);

  const columns = (Object.entries(layout.columns) as [Field, number][])
    .sort(([, a], [, b]) => a - b)
    .map(([field, at]) => ({ heading: headings?.cells[at] ?? `Column ${at + 1}`, readAs: FIELD_TITLES[field] }));
  const rows: Roster["rows"] = [];
  const problems: Roster["problems"] = [];
  const lineOfEmail = new Map<string, number>();
  for (const row of body) {
    const person = personOf(row, layout.columns);
    if (holdsNobody(person, row, layout)) continue;
    const twin = lineOfEmail.get(emailKey(person.email));
    let problem = problemWith(person, row, layout);
    if (!problem && twin !== undefined) problem = `It has the same email as line ${twin}.`;
    if (problem) {
      problems.push({ line: row.line, text: row.cells.filter(Boolean).join(", ").slice(0, 200), problem });
    } else {
      lineOfEmail.set(emailKey(person.email), row.line);
      rows.push({ ...person, line: row.line });
    }
  }
  return { columns, rows, problems };
}
