// Makes each source file of a C++ snippet stand alone, as an editor of Compiler Explorer holds one file.
import { codeOnly } from "@runner/protocol/codeOnly";
import type { SourceFile } from "@runner/protocol/jobs";
import { LANGUAGES } from "@runner/protocol/languages";
import { suppliedHeaders } from "@runner/protocol/suppliedHeaders";

/** Headers without guards that include each other twice would double in size at every level. */
const MOST_CHARACTERS = 2 ** 20;
const DIRECTIVE = /^\s*#\s*(\w+)/;
const QUOTED_INCLUDE = /#\s*include\s*"(?:\.\/)*([^"]+)"/;
const PRAGMA_ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;
const INCLUDE_GUARD = /^\s*#\s*ifndef\s+(\w+)\s+#\s*define\s+\1\b[^]*#\s*endif\s*$/;

/** Throws a `RangeError` if the text grows too long. */
function withHeaders(unit: SourceFile, files: SourceFile[]): string {
  /** The guarded headers that are sure to have been included by now, and those that an `#if` may have left out. */
  const included = new Set<SourceFile>();
  const perhapsIncluded = new Set<SourceFile>();
  let characters = 0;

  const headerText = (header: SourceFile, includers: SourceFile[], conditional: boolean): string => {
    if (included.has(header) || includers.includes(header)) return "";
    const code = codeOnly(header.content);
    const once = PRAGMA_ONCE.test(code);
    if (once || INCLUDE_GUARD.test(code)) (conditional ? perhapsIncluded : included).add(header);
    const text = expand(header, includers, conditional).trim();
    if (!once || !perhapsIncluded.has(header)) return text;
    const guard = `INCLUDED_FILE_${files.indexOf(header)}`;
    return `#ifndef ${guard}\n#define ${guard}\n${text}\n#endif`;
  };

  const expand = (file: SourceFile, includers: SourceFile[], conditional: boolean): string => {
    characters += file.content.length;
    if (characters > MOST_CHARACTERS) throw new RangeError("Too large");
    const code = codeOnly(file.content);
    const codeLines = code.split("\n");
    // A header's own guard leaves nothing out.
    let depth = INCLUDE_GUARD.test(code) ? -1 : 0;
    const lines = file.content.split("\n").map((line, at) => {
      const codeLine = codeLines[at] ?? "";
      const directive = DIRECTIVE.exec(codeLine)?.[1] ?? "";
      if (directive.startsWith("if")) depth++;
      if (directive === "endif") depth--;
      if (PRAGMA_ONCE.test(codeLine)) return line.replace(/#\s*pragma\s+once/, "");
      const include = directive === "include" ? QUOTED_INCLUDE.exec(line) : null;
      const header = files.find(({ name }) => name === include?.[1]);
      if (!include || !header) return line;
      const text = headerText(header, [...includers, file], conditional || depth > 0);
      // What is around the directive may be one end of a longer comment.
      const parts = [line.slice(0, include.index), text, line.slice(include.index + include[0].length)];
      return parts.filter((part) => part.trim() !== "").join("\n");
    });
    return lines.join("\n");
  };

  return expand(unit, [], false);
}

/** The files that Hotpath compiles one by one, each with the headers that it would get here written into it. */
export function cppUnits(files: SourceFile[]): SourceFile[] {
  const units = files.filter(({ name }, at) => at === 0 || LANGUAGES.cpp.source.test(name));
  return units.map((unit) => {
    const text = withHeaders(unit, files);
    const seen = files.filter((file) => file === unit || !units.includes(file));
    const supplied = suppliedHeaders(seen.map(({ content }) => content));
    return { name: unit.name, content: supplied.map((header) => `#include <${header}>\n`).join("") + text };
  });
}
