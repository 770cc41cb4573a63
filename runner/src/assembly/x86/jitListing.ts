// Makes a listing of a method that the JVM compiled to x86-64, from objdump's disassembly and the JVM's comments.
import type { ListingLine } from "../../protocol/results";
import { COMMENT_ALIGNMENT, type CompiledMethod, type JitComment } from "../jitLog";
import { fillMissingSourceLines } from "../missingSourceLines";
import { x86 } from ".";

interface Disassembled {
  offset: number;
  text: string;
  /** The offset that it jumps to or calls, which may be outside the method. */
  target: number | undefined;
}

/** By the name of each of the learner's classes, with its package: its source file. */
type ClassFiles = ReadonlyMap<string, string>;

const OBJDUMP_ROW = /^ *([\da-f]+):\t(.*)$/gm;
/** One that is not inside AT&T's `(%rdi,%rsi,4)`. */
const COMMA_BETWEEN_OPERANDS = /,(?![^(]*\))/g;
const DIRECT_JUMP_OR_CALL = /^(?:j\w+|call) (0x[\da-f]+)$/;
/** In a scope, which is a comment that lists the inlined calls that some code came from, innermost first. */
const SCOPE_FRAME = / (\S+)::\S+ \(line (\d+)\)/g;
/** A comment that says what an address in the code is, such as `;   {poll}`. */
const RELOCATION = /^; {3}\{(.*)\}$/m;

function parseDisassembly(disassembly: string): Disassembled[] {
  const instructions = [...disassembly.matchAll(OBJDUMP_ROW)].map(([, offset = "", written = ""]) => {
    const text = written.replace(/#.*/, "").trim().replace(/\s+/g, " ").replace(COMMA_BETWEEN_OPERANDS, ", ");
    const target = DIRECT_JUMP_OR_CALL.exec(text)?.[1];
    return { offset: parseInt(offset, 16), text, target: target === undefined ? undefined : Number(target) };
  });
  // The JVM pads the end of a method with `hlt`.
  while (instructions.at(-1)?.text === "hlt") instructions.pop();
  return instructions;
}

/** By offset, a label for each instruction that is the target of another. */
function labelsOf(instructions: readonly Disassembled[]): Map<number, string> {
  const targets = new Set(instructions.map(({ target }) => target));
  const labelled = instructions.filter(({ offset }) => targets.has(offset));
  return new Map(labelled.map(({ offset }, index) => [offset, `.L${index + 1}`]));
}

/** The innermost of a scope's calls that is in the learner's code. */
function sourceOf(scope: JitComment | undefined, classFiles: ClassFiles, file: string): Omit<ListingLine, "text"> {
  for (const [, className = "", line] of scope?.text.matchAll(SCOPE_FRAME) ?? []) {
    const sourceFile = classFiles.get(className);
    if (!sourceFile) continue;
    return sourceFile === file ? { sourceLine: Number(line) } : { sourceLine: Number(line), sourceFile };
  }
  return { sourceLine: null };
}

const runtimeCallIn = (relocation: string): string | undefined => /^runtime_call (.+)/.exec(relocation)?.[1];

/** A name for where a call leaves the method to: a routine of the JVM's, or a Java method. */
function calleeName(relocation: string, scope: JitComment | undefined): string {
  const invoked = /;\*invoke\w+ (\S+)/.exec(scope?.text ?? "")?.[1];
  const name = runtimeCallIn(relocation) ?? invoked ?? "the JVM";
  return name.replace(/\W+/g, "_");
}

function commentOn(text: string, relocation: string): string | undefined {
  if (relocation.startsWith("poll") && /^(test|cmp)/.test(text)) return "safepoint poll";
  return text.startsWith("movabs") ? runtimeCallIn(relocation) : undefined;
}

/** `file` is the source file that the method is listed under. */
export function jitLines(
  { className, hex, comments }: CompiledMethod,
  disassembly: string,
  classFiles: ClassFiles,
  file: string,
): ListingLine[] {
  const instructions = parseDisassembly(disassembly);
  const labels = labelsOf(instructions);
  const scopes = comments.filter(({ text }) => text.includes("::"));
  const relocations = new Map(comments.map(({ offset, text }) => [offset, RELOCATION.exec(text)?.[1]]));

  const lines: ListingLine[] = [];
  let scopeIndex = 0;
  for (const [index, { offset, text, target }] of instructions.entries()) {
    // A scope is printed at the end of the last instruction that it covers.
    const end = instructions[index + 1]?.offset ?? hex.length / 2;
    while ((scopes[scopeIndex]?.offset ?? Infinity) + COMMENT_ALIGNMENT < end) scopeIndex += 1;
    const scope = scopes[scopeIndex];
    const relocation = relocations.get(offset - (offset % COMMENT_ALIGNMENT)) ?? "";

    const line: ListingLine = { text, ...sourceOf(scope, classFiles, file) };
    if (target !== undefined) {
      line.text = text.replace(/0x[\da-f]+$/, labels.get(target) ?? calleeName(relocation, scope));
    }
    const comment = commentOn(text, relocation);
    if (comment) line.comment = comment;

    const label = labels.get(offset);
    if (label) lines.push({ text: `${label}:`, sourceLine: null });
    lines.push(line);
  }
  // In JMH's loop, an instruction with no line may be JMH's own, so only the learner's methods are filled in.
  if (classFiles.has(className)) fillMissingSourceLines(lines, x86);
  return lines;
}
