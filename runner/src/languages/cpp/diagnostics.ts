import type { Diagnostic } from "../../protocol/results";

const MESSAGE = /^([^\s:][^:]*):(\d+):(?:(\d+):)? +(?:(fatal error|error|warning|note|Error): )?(.*)$/;
const INCLUDED_FROM = /^(?:In file included|\s+) from ([^:]+):(\d+)/;
const INLINED_FROM = /^\s+inlined from .* at ([^:]+):(\d+):(\d+)/;
const LINK_ERROR = /(?:\/src\/([^:/]+):(\d+):)?\S* (undefined reference to .*|multiple definition of .*)$/;
const MOST = 100;

type Place = Pick<Diagnostic, "file" | "line" | "column">;

/**
 * gcc's, clang's and the linker's messages, on the learner's lines. A message about a library header moves to the
 * line that led there, which gcc names before it and clang after it.
 */
export function parseDiagnostics(output: string, sources: readonly string[]): Diagnostic[] {
  const own = (path = "", line = "1", column = "1"): Place | undefined => {
    const file = path.replace(/^(\/src\/)?(\.\/)*/, "");
    return sources.includes(file) ? { file, line: Number(line), column: Number(column) } : undefined;
  };
  const diagnostics: Diagnostic[] = [];
  let cause: Place | undefined;
  let include: Place | undefined;
  let unplaced: Diagnostic | undefined;

  for (const text of output.split("\n")) {
    const linking = LINK_ERROR.exec(text.slice(-1000));
    const included = INCLUDED_FROM.exec(text);
    const inlined = INLINED_FROM.exec(text);
    const [, path, line, column, label, message = ""] = MESSAGE.exec(text) ?? [];
    const place = own(path, line, column);
    if (linking) {
      const at = own(linking[1], linking[2]) ?? own(sources[0]);
      if (at) diagnostics.push({ ...at, severity: "error", message: linking[3] ?? "" });
    } else if (included) include = own(included[1], included[2]) ?? include;
    else if (inlined) cause ??= own(inlined[1], inlined[2], inlined[3]);
    else if (path === undefined) continue;
    else if (label === undefined) cause = place ?? cause;
    else if (label === "note") {
      if (place && unplaced && /requested here|expanded from|in expansion/.test(message)) {
        Object.assign(unplaced, place);
        unplaced = undefined;
      }
    } else {
      const at = place ?? cause ?? include ?? own(sources[0]);
      if (!at) continue;
      const diagnostic: Diagnostic = { ...at, severity: label === "warning" ? "warning" : "error", message };
      diagnostics.push(diagnostic);
      unplaced = (place ?? cause) ? undefined : diagnostic;
      if (place) cause = undefined;
    }
  }
  const distinct = new Map(diagnostics.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic]));
  return [...distinct.values()].slice(0, MOST);
}
