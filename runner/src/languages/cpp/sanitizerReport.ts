import type { Diagnostic } from "../../protocol/results";

export interface SanitizerFinding {
  /** Such as `data race` or `heap-use-after-free`. */
  what: string;
  /** Where each stack of the report was in the job's own files. The first is where the fault happened. */
  diagnostics: Diagnostic[];
}

const HEADLINE = /(?:ERROR|WARNING): (?:Address|Thread|UndefinedBehavior)Sanitizer: (.*)|: runtime error: (.*)/;
const FRAME = /^\s+#\d+ /;
const PLACE = /\/src\/([\w.+-]+):(\d+)(?::(\d+))?/;
/** The stacks that say where a thread or a lock came from, which is seldom the trouble. */
const BACKGROUND = /^(Thread T\d+ .*created|Mutex M\d+ .*created|As if synchronized)/;
const MOST_PLACES = 4;
const LONGEST = 300;

const withoutAddresses = (text: string): string =>
  text
    .replace(/ (on |at )?(unknown )?(address |pc )?0x[\da-f]+| \((pid=|pc |mutexes:).*\)| (bp|sp) 0x[\da-f]+/g, "")
    .replace(/( here)?:$/, "")
    .slice(0, LONGEST);

/** The first report in what a sanitized program printed. */
export function parseSanitizerReport(output: string, sources: readonly string[]): SanitizerFinding | undefined {
  const lines = output.split("\n").map((line) => line.slice(0, 10_000));
  const start = lines.findIndex((line) => HEADLINE.test(line));
  if (start < 0) return undefined;
  const [, named, described] = HEADLINE.exec(lines[start] ?? "") ?? [];
  const what = withoutAddresses(named?.replace(/:? (on |\().*/, "") ?? described ?? "");

  const diagnostics: Diagnostic[] = [];
  let heading: string | undefined = what;
  for (const [at, text] of lines.slice(start).entries()) {
    if (text.startsWith("SUMMARY: ")) break;
    if (at > 0 && !FRAME.test(text)) {
      // Between a headline and its stack there may be hints, and no new heading.
      if (/:$|^(READ|WRITE) of/.test(text)) heading = withoutAddresses(text.trim());
      continue;
    }
    const [, file = "", line, column = "1"] = PLACE.exec(text) ?? [];
    if (heading === undefined || BACKGROUND.test(heading) || !sources.includes(file)) continue;
    const message = heading.replace(/^[a-z]/, (letter) => letter.toUpperCase());
    diagnostics.push({ file, line: Number(line), column: Number(column), severity: "error", message });
    heading = undefined;
  }
  return { what, diagnostics: diagnostics.slice(0, MOST_PLACES) };
}
