import { expect, test, vi } from "vitest";
import { linesOf } from "../src/listing/useComparison";

// The client needs a browser, and nothing here sends a job.
vi.mock("../src/runner/client", () => ({}));

test("static functions of the same name in two files are each listed with their own code", () => {
  const helperIn = (file: string, text: string) => ({ name: "helper(int)", file, lines: [{ text, sourceLine: 1 }] });
  const listing = { functions: [helperIn("a.cpp", "add eax, 1"), helperIn("b.cpp", "sub eax, 2")] };
  const instructions = linesOf(listing, undefined, "x86").filter(({ kind }) => kind === "instruction");
  expect(instructions.map(({ text }) => text)).toEqual(["add eax, 1", "sub eax, 2"]);
});
