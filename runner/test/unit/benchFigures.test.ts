import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pageWithFigures, writeFigures } from "../../../scripts/bench/figures";
import { scratch } from "../scratch";

const block = (part, text = "Old.") => `<!-- bench ${part} -->\n\n${text}\n\n<!-- end -->\n`;
const PAGES = {
  "docs/reference/figures.md": `${block("cpp")}\n${block("java")}`,
  "docs/guide.md": "The table goes between `<!-- bench cpp -->` and `<!-- end -->`.\n",
  "content/part/lesson.md": block("compilers"),
  "examples/systems/ring/README.md": block("ring"),
};

test.each([
  ["cpp", "docs/reference/figures.md"],
  ["compilers", "content/part/lesson.md"],
  ["ring", "examples/systems/ring/README.md"],
])("the figures of %s belong in %s", (part, page) => {
  const root = scratch(PAGES);
  expect(pageWithFigures(root, part)).toBe(join(root, page));
});

test("a part needs exactly one whole block", () => {
  const root = scratch({ ...PAGES, "docs/more.md": `${block("java")}\n<!-- bench unended -->\n` });
  expect(() => pageWithFigures(root, "load")).toThrow("Add the lines <!-- bench load --> and <!-- end -->");
  expect(() => pageWithFigures(root, "unended")).toThrow("No page");
  expect(() => pageWithFigures(root, "java")).toThrow("docs/more.md and docs/reference/figures.md");
});

test("writing a part's figures leaves the rest of the page alone", async () => {
  const page = pageWithFigures(scratch(PAGES), "cpp");
  await writeFigures(page, "cpp", [[["Job"], ["$&1"]]], "Measured here.");
  const written = block("cpp", "| Job |\n| --- |\n| $&1 |\n\nMeasured here.");
  expect(readFileSync(page, "utf8")).toBe(`${written}\n${block("java")}`);
});
