import type { AssemblyClaim } from "../protocol/experiments";
import type { SourceFile } from "../protocol/jobs";
import type { ListedFunction } from "../protocol/results";
import { flowOf } from "./loops";
import { findFunction } from "./lookup";
import { isLabel } from "./lineKinds";

/** Why the listing contradicts the claim, or undefined when it holds. */
export function refuteAssembly(
  claim: AssemblyClaim,
  functions: readonly ListedFunction[],
  files: readonly SourceFile[],
): string | undefined {
  const listed = findFunction(functions, claim.function);
  if (!listed) return `the listing has no function ${claim.function}`;
  const source = files.find(({ name }) => name === listed.file)?.content.split("\n") ?? [];
  const { line, inLoop, has, lacks } = claim;
  const { depths, timed } = flowOf(listed.lines, listed.data);
  const instructions = listed.lines
    .filter((_, at) => !inLoop || (timed.size > 0 ? timed.has(at) : depths[at]))
    .filter(({ sourceLine }) => line === undefined || source[(sourceLine ?? 0) - 1]?.includes(line))
    .map(({ text }) => text)
    .filter((text) => !isLabel(text));
  const part = inLoop ? `the loop of ${claim.function}` : claim.function;
  const where = line === undefined ? part : `the line "${line}" of ${part}`;
  if (instructions.length === 0) return `${where} has no instructions`;
  const matching = (pattern: string): string | undefined => instructions.find((text) => new RegExp(pattern).test(text));
  if (has !== undefined && matching(has) === undefined) return `no instruction in ${where} matches /${has}/`;
  const unwanted = lacks === undefined ? undefined : matching(lacks);
  return unwanted === undefined ? undefined : `${where} has "${unwanted}"`;
}
