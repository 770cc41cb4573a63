import type { Dialect } from "../census";
import type { SheetLine } from "../sheet";
import { explainBytecode } from "./bytecode";
import { explainX86 } from "./x86";

/** One or two sentences about a line, with code in backticks. Undefined for an instruction that we do not know. */
export function explain(
  { kind, text, target }: Pick<SheetLine, "kind" | "text" | "target">,
  dialect: Dialect,
): string | undefined {
  if (kind === "label") return "A label: a name for this place, which jumps or loads refer to.";
  if (kind === "data")
    return target === undefined
      ? "Part of a constant that the code reads."
      : "An entry of a jump table: where one case of a `switch` starts.";
  if (kind === "instruction") return (dialect === "x86" ? explainX86 : explainBytecode)(text);
  if (text.includes(".cold"))
    return "Code that the compiler expects to be rare, moved away so that it takes no room in the instruction cache.";
  return text.includes("[clone")
    ? "A copy of the function, or of part of it, that the compiler adapted to some of its callers."
    : "The start of a function.";
}
