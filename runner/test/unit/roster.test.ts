import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { csvOf } from "@runner/charts/tables";
import { Refusal } from "@runner/course/refusal";
import { readRoster } from "@runner/course/rosters/readRoster";
import fc from "fast-check";
import { expect, test } from "vitest";
import { workbook } from "../workbooks";

const importing = (bytes, choices = {}) => readRoster(bytes, choices, false);
const previewing = (bytes, choices = {}) => readRoster(bytes, choices, true);
const read = (text, encoding = "utf8") => importing(Buffer.from(text, encoding));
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
])("a roster with %s reads like a clean one", async (_, text, encoding?) => {
  const roster = await read(text, encoding);
  expect([people(roster), roster.problems]).toEqual([BOTH, []]);
});

test("a list of emails needs no headings", async () => {
  expect(people(await read("a@example.edu\nBo <b@example.edu>"))).toEqual([
    ["", "a@example.edu", ""],
    ["", "b@example.edu", ""],
  ]);
  expect(people(await read("Al,a@example.edu"))).toEqual([["Al", "a@example.edu", ""]]);
});

test("a list of emails may have a title, but unknown headings over two columns are not guessed at", async () => {
  const { rows, problems } = await read("Class list\nCourse:,Systems\n\na@example.edu\nb@example.edu");
  expect(rows.map(({ name, email }) => name + email)).toEqual(["a@example.edu", "b@example.edu"]);
  expect(problems.map(({ line }) => line)).toEqual([1, 2]);
  await expect(read("Tutor,Contact\nIda,a@example.edu")).rejects.toThrow(/No column of emails/);
});

test("each bad row is named by its line, and the rest are read", async () => {
  const rest =
    '"Two\nlines",two@example.edu,1\n\nNo mail,,3\nTypo,typo@example,4\nAgain,ZOE@example.edu,5\nBig,big@example.edu,1.2E+11\nDoe, Jo,jo@example.edu,6\n';
  const { rows, problems } = await read(CLEAN + rest);
  expect(rows.map(({ line, name }) => [line, name]).at(-1)).toEqual([4, "Two lines"]);
  expect(problems.map(({ line, problem }) => `${line} ${problem}`)).toEqual(
    [/^7 .*no email/, /^8 .*not an email/, /^9 .*as line 2/, /^10 .*rounded/, /^11 .*more cells/].map((each) =>
      expect.stringMatching(each),
    ),
  );
});

test.each([
  ["", /is empty/],
  ["PK\x03\x04...", /damaged, or is not an .xlsx/],
  ["\xd0\xcf\x11\xe0...", /.xls workbook, or has a password/],
  ["Name,Phone\nAl,1", /No column of emails/],
  ['Name,Email\n"Al,a@example.edu\nBo,b@example.edu', /not valid CSV.*Quote Not Closed/],
  [`Email\n${"a@example.edu\n".repeat(10_001)}`, /may have 10000 rows/],
])("a file that cannot be read says why: %#", (text, cause) => expect(read(text, "latin1")).rejects.toThrow(cause));

test("any name survives being written and read", async () => {
  const name = fc.stringMatching(/^[A-Zé<"][a-zø"',;|<>&= ]{0,12}[a-z",]$/).map((text) => text.replace(/ +/g, " "));
  await fc.assert(
    fc.asyncProperty(fc.array(name, { minLength: 1 }), async (names) => {
      const rows = names.map((each, at) => [each, `s${at}@example.edu`, `${at}`]);
      expect(people(await read(csvOf([["Name", "Email", "ID"], ...rows])))).toEqual(rows);
    }),
  );
});

test("any text is read or refused, and never crashes the reader", async () => {
  const piece = fc.constantFrom("email", "name", "a@b.c", '"', ",", ";", "\t", "\n", " ", "é", "\0");
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 30 }), async (pieces) => {
      try {
        for (const { email } of (await read(pieces.join(""))).rows) expect(email).toContain("@");
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    { numRuns: 500 },
  );
});

const listOf = (names) => `Name,Email\n${names.map((name, at) => `${name},s${at}@example.edu\n`).join("")}`;
const namesIn = ({ rows }) => rows.map(({ name }) => name);
const NAMES = {
  "windows-1250": ["Jiří Dvořák", "Łukasz Wójcik", "Győző Erdős", "Ana Kovačić", "Ştefan Ţăranu", "Zoë Šimek"],
  "windows-1252": ["José Muñoz", "Søren Ågård", "Niccolò Forlì", "Jürgen Weiß", "Þóra Guðrún", "Seán O’Neil"],
  "windows-1254": ["Ayşe Doğan", "Ali Yılmaz"],
  "windows-1257": ["Jānis Bērziņš", "Eglė Žukauskaitė"],
  "windows-1251": ["Иван Петров", "Олена Шевченко"],
  "windows-1253": ["Νίκος Παπαδόπουλος"],
  "iso-8859-2": ["Paweł Dąbrowski", "Tomáš Žák"],
  macintosh: ["Jörg Müller", "Renée Lefèvre"],
};

test("Windows-1250 is previewed with its spellings, and imported once the encoding is named", async () => {
  const names = ["Jiří Dvořák", "Łukasz Wójcik"];
  const bytes = createSinglebyteEncoder("windows-1250")(listOf(names));
  const preview = await previewing(bytes);
  expect([namesIn(preview), preview.undecided]).toEqual([names, "encoding"]);
  expect(preview.spellings.slice(0, 2)).toEqual([
    { encoding: "windows-1252", sample: "Jiøí Dvoøák, £ukasz Wójcik" },
    { encoding: "windows-1250", sample: "Jiří Dvořák, Łukasz Wójcik" },
  ]);
  await expect(importing(bytes)).rejects.toThrow(
    /line 2 depends.*"Jiří Dvořák, Łukasz Wójcik" with encoding=windows-1250/,
  );
  expect(namesIn(await importing(bytes, { encoding: "windows-1250" }))).toEqual(names);
  expect(namesIn(await importing(Buffer.from(listOf(names)), { encoding: "windows-1250" }))).toEqual(names);
});

test.each(Object.entries(NAMES))("names in %s are imported rightly or not at all", async (encoding, all) => {
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(all, { minLength: 1 }), async (names) => {
      const bytes = createSinglebyteEncoder(encoding)(listOf(names));
      expect(namesIn(await importing(bytes, { encoding }))).toEqual(names);
      const preview = await previewing(bytes);
      if (preview.undecided) await expect(importing(bytes)).rejects.toThrow(`encoding=${encoding}`);
      else expect(namesIn(await importing(bytes))).toEqual(names);
    }),
    { numRuns: 25 },
  );
});

test("a name that lost a letter when it was saved is left out", async () => {
  const { rows, problems } = await read(listOf(["Ji?í Dvo?ák", "Zo\uFFFD", "Al"]));
  expect(rows.map(({ name }) => name)).toEqual(["Al"]);
  expect(problems.map(({ problem }) => problem)).toEqual(Array(2).fill(expect.stringMatching(/letter of .* was lost/)));
});

test.each([
  ["a@example.edu,b@example.edu\nc@example.edu", 1],
  ["a@example.edu;b@example.edu;d@example.edu\nc@example.edu", 1],
  ["a@example.edu b@example.edu\nc@example.edu", 1],
  ["c@example.edu\na@example.edu, b@example.edu", 2],
  ["c@example.edu\nAl <a@example.edu>; Bo <b@example.edu>", 2],
  ["Cy,c@example.edu\nAl,a@example.edu,b@example.edu", 2],
  ["Email\na@example.edu,b@example.edu\nc@example.edu", 2],
  ["Name,Email\na@example.edu,b@example.edu\nCy,c@example.edu", 2],
  ['Name,Email\nAl,"Al <a@example.edu>, Bo <b@example.edu>"\nCy,c@example.edu', 2],
  ["Name,Email\nAl,a@example.edu/b@example.edu\nCy,c@example.edu", 2],
])("a line with two emails is named, and neither is guessed at: %j", async (text, line) => {
  const { rows, problems } = await read(text);
  expect(rows.map(({ email }) => email)).toEqual(["c@example.edu"]);
  expect(problems).toMatchObject([{ line, problem: expect.stringMatching(/It has \d emails/) }]);
});

test("a second email in a column of its own is no fault", async () => {
  const roster = await read("Name,Tutor's email,Email,Login\nAl,ida@example.edu,al@example.edu,al1@example.edu");
  expect([people(roster), roster.problems]).toEqual([[["Al", "al@example.edu", ""]], []]);
});

test.each([
  ["Student,ID,SIS Login ID,Section\nAl Bo,71,a@example.edu,A", ""],
  ["Student,ID,SIS User ID,SIS Login ID,Integration ID,Section\nAl Bo,71,007,a@example.edu,x,A", "007"],
  [
    "LastName,FirstName,ID,SIS Login ID,Section,Quiz (5)\n,,,,,Manual Posting\n    Points Possible,,,,,10\n" +
      "Bo,Al,71,a@example.edu,A,9\nStudent,Test,99,4f3c,A,",
    "",
  ],
  ["Student,ID,Section,Email\n    Points Possible,,,\nAl Bo,71,A,a@example.edu", ""],
  ["Student Name,Student ID,Student SIS ID,Email,Section Name\nAl Bo,71,007,a@example.edu,A", "007"],
  ["name,canvas_user_id,user_id,login_id,sections\nAl Bo,71,007,a@example.edu,A", "007"],
])("Canvas's own id is not taken for the student number: %j", async (text, number) => {
  expect(await read(text)).toMatchObject({
    rows: [{ name: "Al Bo", email: "a@example.edu", lmsId: "71", number, section: "A" }],
    problems: [],
  });
});

const SHEET = [
  ["Class list"],
  [],
  ["Name", "Email", "Student ID"],
  ["Zoë Šimek", "zoe@example.edu", "007"],
  ["Seán O’Neil", "sean@example.edu", 12],
];

test("a workbook reads like a clean CSV file, from the sheet that has the emails", async () => {
  const bad = [
    ["Long", "long@example.edu", 123456789012345],
    ["Rounded", "big@example.edu", 1.23456789012345e17],
  ];
  const roster = await importing(workbook({ Notes: [["Printed today"]], Class: [...SHEET, ...bad] }));
  expect(people(roster)).toEqual([...BOTH, ["Long", "long@example.edu", "123456789012345"]]);
  expect(roster.problems).toMatchObject([{ line: 7, problem: expect.stringMatching(/rounded/) }]);
});

test("of two sheets with emails, the one to import must be named", async () => {
  const bytes = workbook({ Staff: [["Email"], ["ida@example.edu"]], Class: SHEET });
  expect(await previewing(bytes)).toMatchObject({ sheets: ["Staff", "Class"], undecided: "sheet" });
  await expect(importing(bytes)).rejects.toThrow(/sheet=Staff, sheet=Class/);
  expect(people(await importing(bytes, { sheet: "Class" }))).toEqual(BOTH);
});

test("a workbook with the most rows is read", async () => {
  const rows = Array.from({ length: 10_000 }, (_, at) => [`N ${at}`, `s${at}@example.edu`, ...Array(20).fill("text")]);
  const headings = ["Name", "Email", ...Array(20).fill("Other")];
  expect((await importing(workbook({ Class: [headings, ...rows] }))).rows).toHaveLength(10_000);
});

test("a small workbook that would fill the memory is refused", async () => {
  const padded = workbook({ Class: SHEET }, " ".repeat(33 * 1024 * 1024));
  expect(padded.length).toBeLessThan(100_000);
  await expect(importing(padded)).rejects.toThrow(/may have 32 MiB once it is unpacked/);
  const stray = workbook({ Class: SHEET }, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>');
  await expect(importing(stray)).rejects.toThrow(/stray cell/);
});
