import { csvOf } from "@runner/charts/tables";
import { Refusal } from "@runner/course/refusal";
import { readRoster } from "@runner/course/roster";
import fc from "fast-check";
import { expect, test } from "vitest";

const read = (text, encoding = "utf8") => readRoster(Buffer.from(text, encoding));
const people = ({ rows }) => rows.map(({ name, email, number }) => [name, email, number]);
const CLEAN = "Name,Email,Student ID\nZoë Šimek,zoe@example.edu,007\nSeán O’Neil,sean@example.edu,12\n";
const BOTH = [
  ["Zoë Šimek", "zoe@example.edu", "007"],
  ["Seán O’Neil", "sean@example.edu", "12"],
];

test.each([
  ["semicolons and CRLF", CLEAN.replaceAll(",", ";").replaceAll("\n", "\r\n")],
  ["an id written as a decimal", CLEAN.replace(",12", ",12.0")],
  ["a byte-order mark", `\uFEFF${CLEAN}`],
  ["UTF-16 with tabs", `\uFEFF${CLEAN.replaceAll(",", "\t")}`, "utf16le"],
  ["Windows-1252", CLEAN.replace("Š", "\x8a").replace("’", "\x92"), "latin1"],
  ["decomposed accents", CLEAN.normalize("NFD")],
  ["a title and blank rows", `Class list, autumn,\n,,\n${CLEAN.replace("007\n", "007\n\n , ,\n")},,\n`],
  ["a title that names an email", `Contact,ida@example.edu\n${CLEAN}`],
  ["Excel's sep line", `sep=;\n${CLEAN.replaceAll(",", ";")}`],
  ["headings in any case", CLEAN.replace("Name,Email,Student ID", " FULL NAME ,E-Mail Address,student_id")],
  ["spaces, and an id kept as text", CLEAN.replace(",007", ',="007"').replaceAll(",", " ,\u00a0")],
  [
    "Moodle's columns",
    "First name,Last name,ID number,Email address\nZoë,Šimek,007,zoe@example.edu\nSeán,O’Neil,12,sean@example.edu",
  ],
  [
    "German headings",
    "Name;Vorname;Matrikelnummer;E-Mail\nŠimek;Zoë;007;zoe@example.edu\nO’Neil;Seán;12;sean@example.edu",
  ],
])("a roster with %s reads like a clean one", (_, text, encoding?) => {
  const roster = read(text, encoding);
  expect([people(roster), roster.problems]).toEqual([BOTH, []]);
});

test("a list of emails needs no headings", () => {
  expect(people(read("a@example.edu\nBo <b@example.edu>"))).toEqual([
    ["", "a@example.edu", ""],
    ["", "b@example.edu", ""],
  ]);
  expect(people(read("Al,a@example.edu"))).toEqual([["Al", "a@example.edu", ""]]);
});

test("each bad row is named by its line, and the rest are read", () => {
  const rest =
    '"Two\nlines",two@example.edu,1\n\nNo mail,,3\nTypo,typo@example,4\nAgain,ZOE@example.edu,5\nBig,big@example.edu,1.2E+11\nDoe, Jo,jo@example.edu,6\n';
  const { rows, problems } = read(CLEAN + rest);
  expect(rows.map(({ line, name }) => [line, name]).at(-1)).toEqual([4, "Two lines"]);
  expect(problems.map(({ line, problem }) => `${line} ${problem}`)).toEqual(
    [/^7 .*no email/, /^8 .*not an email/, /^9 .*as line 2/, /^10 .*rounded/, /^11 .*more cells/].map((each) =>
      expect.stringMatching(each),
    ),
  );
});

test.each([
  ["", /is empty/],
  ["PK\x03\x04...", /workbook/],
  ["Name,Phone\nAl,1", /No column of emails/],
  ['Name,Email\n"Al,a@example.edu\nBo,b@example.edu', /not valid CSV.*Quote Not Closed/],
  [`Email\n${"a@example.edu\n".repeat(10_001)}`, /may have 10000 rows/],
])("a file that cannot be read says why: %#", (text, cause) => expect(() => read(text)).toThrow(cause));

test("any name survives being written and read", () => {
  const name = fc.stringMatching(/^[A-Zé<"][a-zø"',;|<>&= ]{0,12}[a-z",]$/).map((text) => text.replace(/ +/g, " "));
  fc.assert(
    fc.property(fc.array(name, { minLength: 1 }), (names) => {
      const rows = names.map((each, at) => [each, `s${at}@example.edu`, `${at}`]);
      expect(people(read(csvOf([["Name", "Email", "ID"], ...rows])))).toEqual(rows);
    }),
  );
});

test("any text is read or refused, and never crashes the reader", () => {
  const piece = fc.constantFrom("email", "name", "a@b.c", '"', ",", ";", "\t", "\n", " ", "é", "\0");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      try {
        for (const { email } of read(pieces.join("")).rows) expect(email).toContain("@");
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    { numRuns: 500 },
  );
});
