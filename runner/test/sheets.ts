import { explain } from "@runner/assembly/explaining";
import { sheetOf } from "@runner/assembly/sheet";

/** A sheet from lines of text, of which those after "--" are data. */
export function sheet(text) {
  const [code, data = []] = text.split(" -- ").map((part) =>
    part
      .split("; ")
      .filter(Boolean)
      .map((line) => ({ text: line, sourceLine: 1 })),
  );
  const listed = { name: "f()", file: "a.cpp", lines: code, data };
  return sheetOf([listed], [listed]);
}

export const instructions = (functions) =>
  sheetOf(
    functions.filter(({ parent }) => !parent),
    functions,
  ).filter(({ kind }) => kind === "instruction");

export const unexplained = (lines, dialect) => [
  ...new Set(lines.filter((line) => !explain(line, dialect)).map(({ text }) => text)),
];
