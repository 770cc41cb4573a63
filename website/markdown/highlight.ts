import { parser as cpp } from "@lezer/cpp";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { parser as java } from "@lezer/java";
import type { LanguageId } from "../../runner/src/protocol/languages";
import { comparedFunctionRanges } from "../src/editor/comparedFunctions";

export const escape = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Code as HTML, a span a line, with the parser and the classes that the editor uses. */
export function highlight(code: string, language: LanguageId, compared: readonly string[]): string {
  const tree = { cpp, java }[language].parse(code);
  const lines: string[][] = [[]];
  highlightCode(
    code,
    tree,
    classHighlighter,
    (text, classes) => lines.at(-1)?.push(classes ? `<span class="${classes}">${escape(text)}</span>` : escape(text)),
    () => lines.push([]),
  );
  const lineAt = (offset: number): number => code.slice(0, offset).split("\n").length - 1;
  const roles = comparedFunctionRanges(tree, code, compared).map((role) => ({
    ...role,
    from: lineAt(role.from),
    to: lineAt(role.to),
  }));
  return lines
    .map((parts, line) => {
      const role = roles.find(({ from, to }) => from <= line && line <= to);
      return `<span class="line${role ? ` ${role.className}` : ""}">${parts.join("")}\n</span>`;
    })
    .join("");
}
