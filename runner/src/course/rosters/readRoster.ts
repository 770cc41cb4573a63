// Opens a roster's file, which is CSV or an .xlsx workbook, and hands its rows to the reader of rosters.
import { type Info, parse } from "csv-parse/sync";
import { messageOf } from "../../protocol/failure";
import type { RosterChoices } from "../../protocol/teaching";
import { Refusal } from "../refusal";
import { MOST_ROSTER_ROWS, peopleIn, type Roster } from "./people";
import { compareLayouts, type Layout, layoutOf, type Row, tidyCell, TOP_ROWS } from "./layout";
import { rosterText } from "./encoding";
import { sheetsOf } from "./workbook";

export const LARGEST_ROSTER_BYTES = 4 * 1024 * 1024;
const DELIMITERS = [",", ";", "\t", "|"];
const ZIP_START = "504b0304";
/** Of .xls, and of an .xlsx that has a password. */
const COMPOUND_FILE_START = "d0cf11e0";
const ROWS_READ = TOP_ROWS + MOST_ROSTER_ROWS + 1;

const noEmails = (): Refusal =>
  new Refusal(
    400,
    "No column of emails was found. Put headings above the students, one of them Email. " +
      "Name, Student ID and Section are read as well.",
  );
const notCsv = (error: unknown): Refusal => new Refusal(400, `This is not valid CSV. ${messageOf(error)}.`);

function csvRows(text: string, delimiter: string, most: number): Row[] {
  const options = { delimiter, info: true, relax_quotes: true, relax_column_count: true, ltrim: delimiter !== "\t" };
  const records = parse(text, { ...options, skip_records_with_empty_values: true, to: most });
  return (records as unknown as { record: string[]; info: Info }[]).map(({ record, info }) => ({
    line: info.lines - (record.join("").split("\n").length - 1),
    cells: record.map(tidyCell),
  }));
}

/** The delimiter is the one that gives the best layout. */
function csvLayout(text: string): Layout & { delimiter: string } {
  let fault: Refusal | undefined;
  const layouts = DELIMITERS.flatMap((delimiter) => {
    try {
      const layout = layoutOf(csvRows(text, delimiter, TOP_ROWS));
      return layout ? [{ ...layout, delimiter }] : [];
    } catch (error) {
      fault ??= notCsv(error);
      return [];
    }
  });
  const [best] = layouts.sort(compareLayouts);
  if (!best) throw fault ?? noEmails();
  return best;
}

function readCsv(bytes: Uint8Array, choices: RosterChoices, mayGuess: boolean): Roster {
  const { text, encoding, spellings, doubtfulLine } = rosterText(bytes, choices.encoding);
  if (text.trim() === "") throw new Refusal(400, "The file is empty.");
  if (text.includes("\0")) throw new Refusal(400, "This is not text that can be read. Save it as CSV UTF-8.");
  const layout = csvLayout(text);
  if (doubtfulLine !== undefined && !mayGuess) {
    const readings = spellings.map((each) => `"${each.sample}" with encoding=${each.encoding}`);
    throw new Refusal(
      400,
      `This file does not say how its letters are encoded, and line ${doubtfulLine} depends on that. ` +
        `Save it as CSV UTF-8, or name the encoding. It reads ${readings.join("; ")}.`,
    );
  }
  let rows: Row[];
  try {
    rows = csvRows(text, layout.delimiter, ROWS_READ);
  } catch (error) {
    throw notCsv(error);
  }
  const undecided = doubtfulLine === undefined ? null : "encoding";
  return { ...peopleIn(rows, layout), readWith: { encoding }, spellings, sheets: [], undecided };
}

async function readWorkbook(bytes: Uint8Array, { sheet }: RosterChoices, mayGuess: boolean): Promise<Roster> {
  const lists = (await sheetsOf(bytes)).flatMap(({ name, rows: cellRows }) => {
    const rows = cellRows.slice(0, ROWS_READ).map(({ line, cells }) => ({ line, cells: cells.map(tidyCell) }));
    const layout = layoutOf(rows);
    return layout ? [{ name, rows, layout }] : [];
  });
  if (lists.length === 0) throw noEmails();
  const sheets = lists.map(({ name }) => name);
  const undecided = sheet === undefined && lists.length > 1 ? "sheet" : null;
  const list = lists.find(({ name }) => name === (sheet ?? sheets[0]));
  if (!list || (undecided && !mayGuess)) {
    const options = sheets.map((name) => `sheet=${name}`).join(", ");
    throw new Refusal(400, `Name the sheet to import. Those with a column of emails are ${options}.`);
  }
  return { ...peopleIn(list.rows, list.layout), readWith: { sheet: list.name }, spellings: [], sheets, undecided };
}

/** Only a preview `mayGuess` at what the file and `choices` leave open, as a person then looks at the result. */
export async function readRoster(bytes: Uint8Array, choices: RosterChoices, mayGuess: boolean): Promise<Roster> {
  const start = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  if (start === COMPOUND_FILE_START) {
    throw new Refusal(400, "This is an .xls workbook, or has a password. Save it as .xlsx or CSV, without a password.");
  }
  return start === ZIP_START ? readWorkbook(bytes, choices, mayGuess) : readCsv(bytes, choices, mayGuess);
}
