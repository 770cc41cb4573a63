// Reads a roster's file, which is CSV or an .xlsx workbook, into a list of people.
import { type Info, parse } from "csv-parse/sync";
import { messageOf } from "../../protocol/failure";
import type { RosterChoices } from "../../protocol/teaching";
import { Refusal } from "../refusal";
import { tidyCell } from "./cells";
import { decodeRoster } from "./encoding";
import { compareLayouts, type Layout, layoutOf, type Row, TOP_ROWS } from "./layout";
import { MOST_ROSTER_ROWS, peopleIn, type Roster } from "./people";
import { type Sheet, sheetsOf } from "./workbook";

export const LARGEST_ROSTER_BYTES = 4 * 1024 * 1024;
const DELIMITERS = [",", ";", "\t", "|"];
/** The first four bytes of an .xlsx file, which is a ZIP archive. */
const ZIP_SIGNATURE = "504b0304";
/** The first four bytes of an .xls file, and of an .xlsx file that has a password. */
const COMPOUND_FILE_SIGNATURE = "d0cf11e0";
/** Enough to find out that a roster has too many. */
const ROWS_READ = TOP_ROWS + MOST_ROSTER_ROWS + 1;

type CsvLayout = Layout & { delimiter: string };

function noEmails(): Refusal {
  return new Refusal(
    400,
    "No column of emails was found. Put headings above the students, one of them Email. " +
      "Name, Student ID and Section are read as well.",
  );
}

const notCsv = (error: unknown): Refusal => new Refusal(400, `This is not valid CSV. ${messageOf(error)}.`);

function csvRows(text: string, delimiter: string, mostRows: number): Row[] {
  const records = parse(text, {
    delimiter,
    info: true,
    relax_quotes: true,
    relax_column_count: true,
    ltrim: delimiter !== "\t",
    skip_records_with_empty_values: true,
    to: mostRows,
  }) as unknown as { record: string[]; info: Info }[];
  return records.map(({ record, info }) => {
    // The parser gives the line on which a record ends, and a quoted cell may have several.
    const lineBreaks = record.join("").split("\n").length - 1;
    return { line: info.lines - lineBreaks, cells: record.map(tidyCell) };
  });
}

/** The delimiter is the one that gives the best layout. */
function csvLayout(text: string): CsvLayout {
  const layouts: CsvLayout[] = [];
  let firstError: Refusal | undefined;
  for (const delimiter of DELIMITERS) {
    try {
      const layout = layoutOf(csvRows(text, delimiter, TOP_ROWS));
      if (layout) layouts.push({ ...layout, delimiter });
    } catch (error) {
      firstError ??= notCsv(error);
    }
  }
  const [best] = layouts.sort(compareLayouts);
  if (!best) throw firstError ?? noEmails();
  return best;
}

function readCsv(bytes: Uint8Array, choices: RosterChoices, mayGuess: boolean): Roster {
  const { text, encoding, spellings, ambiguousLine } = decodeRoster(bytes, choices.encoding);
  if (text.trim() === "") throw new Refusal(400, "The file is empty.");
  if (text.includes("\0")) throw new Refusal(400, "This is not text that can be read. Save it as CSV UTF-8.");
  const layout = csvLayout(text);
  const undecided = ambiguousLine === undefined ? null : "encoding";
  if (undecided && !mayGuess) {
    const readings = spellings.map((spelling) => `"${spelling.sample}" with encoding=${spelling.encoding}`);
    throw new Refusal(
      400,
      `This file does not say how its letters are encoded, and line ${ambiguousLine} depends on that. ` +
        `Save it as CSV UTF-8, or name the encoding. It reads ${readings.join("; ")}.`,
    );
  }
  let rows: Row[];
  try {
    rows = csvRows(text, layout.delimiter, ROWS_READ);
  } catch (error) {
    throw notCsv(error);
  }
  return { ...peopleIn(rows, layout), readWith: { encoding }, spellings, sheets: [], undecided };
}

async function sheetsWithEmails(bytes: Uint8Array): Promise<(Sheet & { layout: Layout })[]> {
  const withEmails = [];
  for (const sheet of await sheetsOf(bytes)) {
    const rows = sheet.rows.slice(0, ROWS_READ).map(({ line, cells }) => ({ line, cells: cells.map(tidyCell) }));
    const layout = layoutOf(rows);
    if (layout) withEmails.push({ name: sheet.name, rows, layout });
  }
  return withEmails;
}

async function readWorkbook(bytes: Uint8Array, choices: RosterChoices, mayGuess: boolean): Promise<Roster> {
  const candidates = await sheetsWithEmails(bytes);
  if (candidates.length === 0) throw noEmails();
  const sheets = candidates.map(({ name }) => name);
  const undecided = choices.sheet === undefined && sheets.length > 1 ? "sheet" : null;
  const wantedName = choices.sheet ?? sheets[0];
  const sheet = candidates.find(({ name }) => name === wantedName);
  if (!sheet || (undecided && !mayGuess)) {
    const options = sheets.map((name) => `sheet=${name}`).join(", ");
    throw new Refusal(400, `Name the sheet to import. Those with a column of emails are ${options}.`);
  }
  return { ...peopleIn(sheet.rows, sheet.layout), readWith: { sheet: sheet.name }, spellings: [], sheets, undecided };
}

/** Only a preview `mayGuess` at what the file and `choices` leave open, as a person then looks at the result. */
export async function readRoster(bytes: Uint8Array, choices: RosterChoices, mayGuess: boolean): Promise<Roster> {
  const signature = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  if (signature === COMPOUND_FILE_SIGNATURE) {
    throw new Refusal(400, "This is an .xls workbook, or has a password. Save it as .xlsx or CSV, without a password.");
  }
  if (signature === ZIP_SIGNATURE) return readWorkbook(bytes, choices, mayGuess);
  return readCsv(bytes, choices, mayGuess);
}
