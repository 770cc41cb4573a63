import type { ListingLine } from "../../protocol/results";
import { fillGaps } from "../missingSourceLines";

interface Annotation {
  offset: number;
  text: string;
}

/** One method as C2 compiled it. With no disassembler of its own, the JVM prints hex and comments. */
export interface CompiledMethod {
  /** With its package. */
  owner: string;
  method: string;
  hex: string;
  annotations: Annotation[];
}

/** A comment is printed at the start of the four bytes that its place is in. */
const WORD = 4;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", apos: "'", quot: '"', amp: "&" };

/** The last C2 version of each method in the JVM's log. */
export function compiledMethods(log: string): CompiledMethod[] {
  const latest = new Map<string, CompiledMethod>();
  for (const block of log
    .replace(/&(\w+);/g, (all, name: string) => ENTITIES[name] ?? all)
    .split("<print_nmethod")
    .slice(1)) {
    const [, owner, method] = /^Compiled method \(c2\).*? (\S+)::(\S+) /m.exec(block) ?? [];
    const code = /^\[MachCode\]\n([^]*?)^\[(?:Stub Code|Exception Handler|Deopt Handler Code|\/MachCode)\]/m.exec(
      block,
    )?.[1];
    if (!owner || !method || !code) continue;
    let hex = "";
    const annotations: Annotation[] = [];
    for (const line of code.split("\n")) {
      const [, address, bytes, comment] = /^\s*(0x[\da-f]+: )?(?:([\da-f |]+)$|\s*(;.*))/.exec(line) ?? [];
      const last = annotations.at(-1);
      if (address && bytes) hex += bytes.replace(/[ |]/g, "");
      else if (address && comment) annotations.push({ offset: hex.length / 2, text: comment });
      else if (comment && last) last.text += `\n${comment}`;
    }
    latest.set(`${owner}::${method}`, { owner, method, hex, annotations });
  }
  return [...latest.values()];
}

/** `files` has the source file of each of the learner's classes. */
function placeOf({ text }: Annotation, files: ReadonlyMap<string, string>, file: string): Omit<ListingLine, "text"> {
  for (const [, owner = "", line] of text.matchAll(/ (\S+)::\S+ \(line (\d+)\)/g)) {
    const source = files.get(owner);
    if (source) return { sourceLine: Number(line), ...(source !== file && { sourceFile: source }) };
  }
  return { sourceLine: null };
}

function commentOn(text: string, relocation: string): string | undefined {
  if (relocation.startsWith("poll")) return /^(test|cmp)/.test(text) ? "safepoint poll" : undefined;
  return text.startsWith("movabs") ? /^runtime_call (.+)/.exec(relocation)?.[1] : undefined;
}

/** Joins objdump's reading of a method's bytes to the JVM's comments, with labels and names for its addresses. */
export function jitLines(
  { owner, hex, annotations }: CompiledMethod,
  disassembly: string,
  files: ReadonlyMap<string, string>,
  file = files.get(owner) ?? "",
): ListingLine[] {
  const instructions = [...disassembly.matchAll(/^ *([\da-f]+):\t(.*)$/gm)].map(([, offset = "", text = ""]) => ({
    offset: parseInt(offset, 16),
    text: text
      .replace(/#.*/, "")
      .trim()
      .replace(/\s+/g, " ")
      .replace(/,(?![^(]*\))/g, ", "),
  }));
  // Padding.
  while (instructions.at(-1)?.text === "hlt") instructions.pop();
  const targetOf = (text: string): number => Number(/^(?:j\w+|call) (0x[\da-f]+)$/.exec(text)?.[1]);
  const targets = new Set(instructions.map(({ text }) => targetOf(text)));
  const labels = new Map(
    instructions.filter(({ offset }) => targets.has(offset)).map(({ offset }, at) => [offset, `.L${at + 1}`]),
  );
  const scopes = annotations.filter(({ text }) => text.includes("::"));
  const relocations = new Map(annotations.map(({ offset, text }) => [offset, /^; {3}\{(.*)\}$/m.exec(text)?.[1]]));

  let scopeAt = 0;
  const lines = instructions.flatMap(({ offset, text }, at): ListingLine[] => {
    // A scope's place is the end of the last instruction that it covers.
    const end = instructions[at + 1]?.offset ?? hex.length / 2;
    while ((scopes[scopeAt]?.offset ?? Infinity) + WORD < end) scopeAt += 1;
    const scope = scopes[scopeAt];
    const relocation = relocations.get(offset - (offset % WORD)) ?? "";
    const callee =
      /^runtime_call (.+)/.exec(relocation)?.[1] ?? /;\*invoke\w+ (\S+)/.exec(scope?.text ?? "")?.[1] ?? "the JVM";
    const named = Number.isNaN(targetOf(text))
      ? text
      : text.replace(/0x[\da-f]+$/, labels.get(targetOf(text)) ?? callee.replace(/\W+/g, "_"));
    const comment = commentOn(text, relocation);
    const label = labels.get(offset);
    return [
      ...(label ? [{ text: `${label}:`, sourceLine: null }] : []),
      {
        text: named,
        ...(scope ? placeOf(scope, files, file) : { sourceLine: null }),
        ...(comment && { comment }),
      },
    ];
  });
  // In JMH's loop, an instruction with no line may be JMH's own.
  if (files.has(owner)) fillGaps(lines);
  return lines;
}
