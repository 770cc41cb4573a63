// Checks a lesson's claim that a function has, or lacks, some instruction.
import type { AssemblyClaim } from "../protocol/experiments";
import type { InstructionSetId } from "../protocol/instructionSets";
import type { SourceFile } from "../protocol/jobs";
import type { ListedFunction, ListingLine } from "../protocol/results";
import { isLabel } from "./lineKinds";
import { findFunction } from "./lookup";
import { findLoops } from "./loops";
import { getInstructionSet } from "./registry";

/** The lines of a benchmark's timed loop, or in any other function, of all its loops. */
function linesInLoop(listed: ListedFunction, instructionSet: InstructionSetId): ListingLine[] {
  const { depths, timed } = findLoops(listed, getInstructionSet(instructionSet));
  if (timed.size > 0) return listed.lines.filter((_line, index) => timed.has(index));
  return listed.lines.filter((_line, index) => depths[index] !== 0);
}

/** Why the listing contradicts the claim, or undefined when the claim holds. */
export function refuteAssembly(
  claim: AssemblyClaim,
  functions: readonly ListedFunction[],
  files: readonly SourceFile[],
  instructionSet: InstructionSetId,
): string | undefined {
  const { line: sourceText, inLoop, has, lacks } = claim;
  const listed = findFunction(functions, claim.function);
  if (!listed) return `the listing has no function ${claim.function}`;

  let lines = listed.lines;
  let where = claim.function;
  if (inLoop) {
    lines = linesInLoop(listed, instructionSet);
    where = `the loop of ${where}`;
  }
  if (sourceText !== undefined) {
    const source = files.find(({ name }) => name === listed.file)?.content.split("\n") ?? [];
    lines = lines.filter(({ sourceLine }) => sourceLine !== null && source[sourceLine - 1]?.includes(sourceText));
    where = `the line "${sourceText}" of ${where}`;
  }

  const instructions = lines.map(({ text }) => text).filter((text) => !isLabel(text));
  if (instructions.length === 0) return `${where} has no instructions`;
  const firstMatch = (pattern: string): string | undefined =>
    instructions.find((text) => new RegExp(pattern).test(text));
  if (has !== undefined && firstMatch(has) === undefined) return `no instruction in ${where} matches /${has}/`;
  const unwanted = lacks === undefined ? undefined : firstMatch(lacks);
  return unwanted === undefined ? undefined : `${where} has "${unwanted}"`;
}
