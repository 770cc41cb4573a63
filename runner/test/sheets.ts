import { explain } from "@runner/assembly/explaining";
import { displayLinesOf } from "@runner/assembly/displayLines";

/** A sheet from lines of text, of which those after "--" are data. */
export function sheet(text) {
  const [code, data = []] = text.split(" -- ").map((part) =>
    part
      .split("; ")
      .filter(Boolean)
      .map((line) => ({ text: line, sourceLine: 1 })),
  );
  const listed = { name: "f()", file: "a.cpp", lines: code, data };
  return displayLinesOf([listed], [listed], "x86");
}

export const instructions = (functions, instructionSet = "x86") =>
  displayLinesOf(
    functions.filter(({ parent }) => !parent),
    functions,
    instructionSet,
  ).filter(({ kind }) => kind === "instruction");

export const unexplained = (lines, instructionSet) => [
  ...new Set(lines.filter((line) => !explain(line, instructionSet)).map(({ text }) => text)),
];
