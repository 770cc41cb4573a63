import { Failure } from "../protocol/failure";
import type { Diagnostic } from "../protocol/results";
import type { Build } from "./language";
import { explainPasting } from "./pasted";

export function compileError({ files, toolchain }: Build, diagnostics: Diagnostic[], output: string): Failure {
  const first = diagnostics.find(({ severity }) => severity === "error");
  const lastLine = output.trim().split("\n").at(-1) ?? "";
  const file = files.length > 1 ? ` of ${first?.file}` : "";
  const reason = first ? `Line ${first.line}${file}: ${first.message.split("\n")[0]}` : lastLine;
  const pasting = explainPasting(toolchain.language, files, diagnostics);
  const missing = !pasting && first && /No such file or directory|file not found/.test(first.message);
  const advice = missing
    ? ". The compiler sees only the snippet, the standard library and the course's libraries."
    : "";
  return new Failure("compile-error", `The code does not compile. ${pasting ?? reason}${advice}`, {
    diagnostics,
    output,
    cause: missing ? "outside-file" : undefined,
  });
}
