import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Failure } from "../protocol/failure";
import type { SourceFile } from "../protocol/jobs";
import type { Diagnostic } from "../protocol/results";
import { packageRoot } from "../toolchains/locations";

/** The files as a sandbox gets them. */
export function inSandbox(files: readonly SourceFile[]): Record<string, string> {
  return Object.fromEntries(files.map(({ name, content }) => [`/src/${name}`, content]));
}

const harnesses = new Map<string, Promise<SourceFile[]>>();

export function harnessSources(language: string): Promise<SourceFile[]> {
  const folder = join(packageRoot(), "runner", "harness", language);
  const read = async (name: string): Promise<SourceFile> => ({
    name,
    content: await readFile(join(folder, name), "utf8"),
  });
  const sources = harnesses.get(language) ?? readdir(folder).then((names) => Promise.all(names.sort().map(read)));
  harnesses.set(language, sources);
  return sources;
}

/** C++ or Java with its comments and literals blanked, and every position kept. */
export function codeOnly(source: string): string {
  const commentOrLiteral = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'/g;
  return source.replace(commentOrLiteral, (text) => text.replace(/[^\n]/g, " "));
}

export function compileError(diagnostics: Diagnostic[], output: string): Failure {
  const first = diagnostics.find(({ severity }) => severity === "error");
  const lastLine = output.trim().split("\n").at(-1) ?? "";
  const reason = first ? `Line ${first.line}: ${first.message.split("\n")[0]}` : lastLine;
  const missing = first && /No such file or directory|file not found/.test(first.message);
  const advice = missing ? ". The compiler sees only the snippet, the standard library and Google Benchmark." : "";
  return new Failure("compile-error", `The code does not compile. ${reason}${advice}`, {
    diagnostics,
    output,
    cause: missing ? "outside-file" : undefined,
  });
}
