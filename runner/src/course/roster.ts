import { type Info, parse } from "csv-parse/sync";
import { Email } from "../protocol/accounts";
import { messageOf } from "../protocol/failure";
import type { Person, RosterReport } from "../protocol/teaching";
import { decodeText } from "../protocol/text";
import { emailKey } from "./accounts";
import { Refusal } from "./refusal";
import { type Columns, columnsOf, type Field, FIELD_TITLES } from "./rosterColumns";

export const LARGEST_ROSTER_BYTES = 4 * 1024 * 1024;
export const MOST_ROSTER_ROWS = 10_000;
const DELIMITERS = [",", ";", "\t", "|"];
/** Of a zip file, such as .xlsx and .ods, and of .xls. */
const WORKBOOK_STARTS = ["504b0304", "d0cf11e0"];
const LONGEST_CELL = 254;
/** How far down the headings are looked for. */
const TOP_ROWS = 30;
/** Rows that Canvas adds to an exported gradebook. */
const NOT_A_STUDENT = /^(points possible|student, test|test student)$/i;

export interface Roster extends Omit<RosterReport, "rows"> {
  rows: (Person & { line: number })[];
}

interface Row {
  line: number;
  cells: string[];
}

const tidy = (cell: string): string =>
  cell
    .normalize("NFC")
    .replace(/[\u200B\uFEFF]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    // How a spreadsheet is told to keep an id's leading zeros.
    .replace(/^="(.*)"$/, "$1");

function rowsOf(text: string, delimiter: string, most: number): Row[] {
  const options = { delimiter, info: true, relax_quotes: true, relax_column_count: true, ltrim: delimiter !== "\t" };
  const records = parse(text, { ...options, skip_records_with_empty_values: true, to: most });
  return (records as unknown as { record: string[]; info: Info }[]).map(({ record, info }) => ({
    line: info.lines - (record.join("").split("\n").length - 1),
    cells: record.map(tidy),
  }));
}

interface Layout {
  delimiter: string;
  columns: Columns;
  headings: Row | undefined;
}

/** A list without headings can be read only if it is emails alone, or a name and an email. */
function unheaded({ cells }: Row): Columns | undefined {
  const email = cells.findIndex((cell) => Email.safeParse(cell).success);
  if (email < 0 || cells.length > 2) return undefined;
  return /\p{L}/u.test(cells[1 - email] ?? "") ? { email, name: 1 - email } : { email };
}

function layoutOf(text: string): Layout {
  let fault = "";
  const layouts = DELIMITERS.flatMap((delimiter): Layout[] => {
    try {
      const top = rowsOf(text, delimiter, TOP_ROWS);
      const headed = top.map((headings) => ({ delimiter, headings, columns: columnsOf(headings.cells) }));
      const bare = { delimiter, headings: undefined, columns: top[0] && unheaded(top[0]) };
      return [...headed, bare].filter((layout): layout is Layout => layout.columns !== undefined);
    } catch (error) {
      fault ||= messageOf(error);
      return [];
    }
  });
  const known = ({ columns }: Layout): number => Object.keys(columns).length;
  const [best] = layouts.sort((a, b) => known(b) - known(a));
  if (best) return best;
  const advice = "Put headings above the students, one of them Email. Name, Student ID and Section are read as well.";
  throw new Refusal(400, fault ? `This is not valid CSV. ${fault}.` : `No column of emails was found. ${advice}`);
}

function personOf({ cells }: Row, columns: Columns): Person {
  const cell = (field: Field): string => cells[columns[field] ?? -1] ?? "";
  // A program that took the column for numbers may have written 1007 as 1007.0.
  const id = (field: Field): string => cell(field).replace(/^(\d+)\.0$/, "$1");
  return {
    name: cell("name") || `${cell("first")} ${cell("last")}`.trim(),
    email: cell("email").replace(/^mailto:|^.*<(?=.*>$)|>$/gi, ""),
    ...{ number: id("number"), login: cell("login"), lmsId: id("lmsId"), section: cell("section") },
  };
}

function problemWith(person: Person, row: Row, { headings }: Layout): string | undefined {
  if (headings && row.cells.findLastIndex(Boolean) >= headings.cells.length) {
    return "It has more cells than there are headings. Put quotes around a name that has a comma.";
  }
  if (Object.values(person).some((text) => text.length > LONGEST_CELL)) {
    return `A cell has more than ${LONGEST_CELL} characters. Look for a quote that is not closed.`;
  }
  if (person.email === "") return "It has no email.";
  if (!Email.safeParse(person.email).success) return `"${person.email}" is not an email address.`;
  if (/^\d[.,]\d+E\+\d+$/i.test(person.number)) {
    return `The spreadsheet has rounded the id to ${person.number}. Format that column as text, and fill it in again.`;
  }
  return undefined;
}

function textOf(bytes: Uint8Array): string {
  if (WORKBOOK_STARTS.includes(Buffer.from(bytes.subarray(0, 4)).toString("hex"))) {
    throw new Refusal(400, "This is a workbook. Save its sheet as CSV, and choose that file.");
  }
  const text = decodeText(bytes);
  if (text.trim() === "") throw new Refusal(400, "The file is empty.");
  if (text.includes("\0")) throw new Refusal(400, "This is not text that can be read. Save it as CSV UTF-8.");
  return text;
}

/** Reads a class list as spreadsheets save it. A bad row is named, and does not stop the others. */
export function readRoster(bytes: Uint8Array): Roster {
  const text = textOf(bytes);
  const layout = layoutOf(text);
  const { delimiter, columns, headings } = layout;
  let rows: Row[];
  try {
    rows = rowsOf(text, delimiter, TOP_ROWS + MOST_ROSTER_ROWS + 1).filter(({ line }) => line > (headings?.line ?? 0));
  } catch (error) {
    throw new Refusal(400, `This is not valid CSV. ${messageOf(error)}.`);
  }
  if (rows.length > MOST_ROSTER_ROWS) throw new Refusal(413, `A roster may have ${MOST_ROSTER_ROWS} rows.`);

  const read = (Object.entries(columns) as [Field, number][]).sort(([, a], [, b]) => a - b);
  const roster: Roster = {
    columns: read.map(([field, at]) => ({
      heading: headings?.cells[at] ?? `Column ${at + 1}`,
      readAs: FIELD_TITLES[field],
    })),
    rows: [],
    problems: [],
  };
  const seen = new Map<string, number>();
  for (const row of rows) {
    const person = personOf(row, columns);
    const blank = Object.values(person).every((value) => value === "") && columns.lmsId !== undefined;
    if (
      blank ||
      !row.cells.some(Boolean) ||
      NOT_A_STUDENT.test(person.name) ||
      row.cells.join() === headings?.cells.join()
    )
      continue;
    const twin = seen.get(emailKey(person.email));
    const problem = twin === undefined ? problemWith(person, row, layout) : `It has the same email as line ${twin}.`;
    if (problem) {
      roster.problems.push({ line: row.line, text: row.cells.filter(Boolean).join(", ").slice(0, 200), problem });
    } else {
      seen.set(emailKey(person.email), row.line);
      roster.rows.push({ ...person, line: row.line });
    }
  }
  return roster;
}
