// Writes a benchmark's tables into the page that shows them, so that no figure there is typed by hand.
import { readFileSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import type { TextTable } from "../../runner/src/charts/textTables";

/** Matches what is between `<!-- bench PART -->` and the next `<!-- end -->`. */
const blockOf = (part: string): RegExp => new RegExp(`(?<=<!-- bench ${part} -->)[^]*?(?=<!-- end -->)`);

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
