// Writes a benchmark's tables into the page that shows them, so that no figure there is typed by hand.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { format, resolveConfig } from "prettier";
import type { TextTable } from "../../runner/src/charts/textTables";

/** The manual, the lessons, and the case studies with their READMEs. */
const FOLDERS_WITH_FIGURES = ["docs", "content", "examples/systems"];

/** Matches what is between `<!-- bench PART -->` and its `<!-- end -->`, each of which starts a line. */
const blockOf = (part: string): RegExp => new RegExp(`(?<=^<!-- bench ${part} -->)[^]*?(?=^<!-- end -->)`, "m");

function markdownFilesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".md")).map((name) => join(folder, name));
}

/** The path of the one page that has a block for the part's figures. */
export function pageWithFigures(root: string, part: string): string {
  const pages = FOLDERS_WITH_FIGURES.flatMap((folder) => markdownFilesIn(join(root, folder)));
  const found = pages.filter((page) => blockOf(part).test(readFileSync(page, "utf8")));
  const [page] = found;
  if (page === undefined) {
    throw new Error(
      `No page under ${FOLDERS_WITH_FIGURES.join(", ")} has a place for the figures of "${part}". ` +
        `Add the lines <!-- bench ${part} --> and <!-- end --> where they belong.`,
    );
  }
  if (found.length > 1) {
    const names = found.map((path) => relative(root, path)).sort();
    throw new Error(`<!-- bench ${part} --> is in ${names.join(" and ")}. Keep it in one of them.`);
  }
  return page;
}

function markdownOf([headings = [], ...rows]: TextTable): string {
  const separator = headings.map(() => "---");
  return [headings, separator, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Replaces the part's block in the page with the tables, and a sentence that says where they were measured. */
export async function writeFigures(page: string, part: string, tables: TextTable[], origin: string): Promise<void> {
  const block = `\n\n${tables.map(markdownOf).join("\n\n")}\n\n${origin}\n\n`;
  // A function, so that a `$` in a table is not taken for a pattern.
  const text = readFileSync(page, "utf8").replace(blockOf(part), () => block);
  writeFileSync(page, await format(text, { ...(await resolveConfig(page)), filepath: page }));
}
