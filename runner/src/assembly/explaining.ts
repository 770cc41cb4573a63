import type { InstructionSetId } from "../protocol/instructionSets";
import { isDirective } from "./lineKinds";
import type { DisplayLine } from "./displayLines";
import { explainBytecode } from "./bytecode/explanations";
import { explainDirective } from "./native/explainDirective";
import { explainX86 } from "./x86/explanations";

/** One or two sentences about a line, with code in backticks. Undefined for an instruction that we do not know. */
export function explain(
  { kind, text, target }: Pick<DisplayLine, "kind" | "text" | "target">,
  instructionSet: InstructionSetId,
): string | undefined {
  if (kind === "label") return "A label: a name for this place, which jumps or loads refer to.";
  if (kind === "data") {
    return target === undefined
      ? "Part of a constant, or of the value that a variable starts with."
      : "An entry of a table that points to a label. In a jump table, that is where one case of a `switch` starts.";
  }
  if (kind !== "heading") {
    if (instructionSet === "bytecode") return explainBytecode(text);
    return isDirective(text) ? explainDirective(text) : explainX86(text, target !== undefined);
  }
  if (text.includes(".cold"))
    return "Code that the compiler expects to be rare, moved away so that it takes no room in the instruction cache.";
  return text.includes("[clone")
    ? "A copy of the function, or of part of it, that the compiler adapted to some of its callers."
    : "The start of a function or a variable.";
}
