import { codeOnly } from "../protocol/codeOnly";
import type { SourceFile } from "../protocol/jobs";
import type { LanguageId } from "../protocol/languages";
import type { Diagnostic } from "../protocol/results";

const INVISIBLE = /[\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000]|([\u00AD\u200B-\u200F\u2060\uFEFF])/g;

/** What typesetting makes of plain characters. Which one was meant is a guess, so the learner is told instead. */
const TYPESET: [characters: RegExp, name: string, plain: string][] = [
  [/[“”„″]/, "a curly quote", '"'],
  [/[‘’‚′]/, "a curly apostrophe", "'"],
  [/[‐‑‒–—−]/, "a typeset dash", "- or --"],
  [/…/, "an ellipsis", "..."],
  [/[∗×]/, "a typeset star", "*"],
  [/[˜∼]/, "a typeset tilde", "~"],
  [/ˆ/, "a typeset caret", "^"],
  [/[≤≥≠→]/, "a mathematical sign", "its two plain characters"],
  [/[\uFB00-\uFB04]/, "a ligature", "its separate letters"],
];

const OTHER_LANGUAGE: Record<LanguageId, [sign: RegExp, advice: string]> = {
  cpp: [
    /^[ \t]*(import[ \t]+(static[ \t]+)?(java|org)\.|package[ \t]+[\w.]+;|@Benchmark\b|public[ \t]+class\b)/m,
    "This looks like Java, but it was compiled as C++. Choose Java, or name the file .java.",
  ],
  java: [
    /^[ \t]*#[ \t]*include\b|\bbenchmark::State\b/m,
    "This looks like C++, but it was compiled as Java. Choose C++, or name the file .cpp.",
  ],
};

/** Makes plain the spaces that web pages and PDFs use, and drops those of no width. Literals keep theirs. */
export function withPlainSpaces(source: string): string {
  if (source.search(INVISIBLE) < 0) return source;
  const code = codeOnly(source);
  return source.replace(INVISIBLE, (found, noWidth: string | undefined, at: number) =>
    code[at] !== found ? found : noWidth ? "" : " ",
  );
}

/** Why the files did not compile, if it is a mishap of pasting that the compiler's own words would not reveal. */
export function explainPasting(
  language: LanguageId,
  files: readonly SourceFile[],
  diagnostics: readonly Diagnostic[],
): string | undefined {
  const lines = new Map(files.map(({ name, content }) => [name, codeOnly(content).split("\n")]));
  const [sign, advice] = OTHER_LANGUAGE[language];
  if (sign.test(codeOnly(files[0]?.content ?? ""))) return advice;
  for (const { file, line } of diagnostics.filter(({ severity }) => severity === "error")) {
    for (const [characters, name, plain] of TYPESET) {
      const [found] = characters.exec(lines.get(file)?.[line - 1] ?? "") ?? [];
      if (found === undefined) continue;
      const code = found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
      const place = files.length > 1 ? `Line ${line} of ${file}` : `Line ${line}`;
      return `${place} has ${name}, ${found} (U+${code}), as code from a web page or PDF often does. Type ${plain} instead.`;
    }
  }
  return undefined;
}
