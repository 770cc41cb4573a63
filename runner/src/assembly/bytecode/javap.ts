import type { ListedFunction, ListingLine } from "../../protocol/results";

interface Instruction {
  offset: number;
  text: string;
}

const JUMP = /^(if\w*|goto\w*|case -?\d+:|default:) (\d+)$/;

/** Replaces a constant's index with what javap says that it is. */
function readable(text: string): string {
  const [, mnemonic, constant] = /^(\w+)\s+#[\d,\s]+\/\/ \w+ (.*)$/.exec(text) ?? [];
  return mnemonic ? `${mnemonic} ${constant}` : text.replace(/\s*\{ \/\/.*/, "").replace(/\s+/g, " ");
}

function linesOf(block: string): ListingLine[] {
  const instructions: Instruction[] = [];
  const starts: { offset: number; line: number }[] = [];
  for (const text of block.split("\n")) {
    const [, line, start] = /^\s+line (\d+): (\d+)$/.exec(text) ?? [];
    const [, offset, operation] = /^\s+(\d+): ([a-z].*)$/.exec(text) ?? [];
    const [, key, target] = /^\s+(-?\d+|default): (\d+)$/.exec(text) ?? [];
    if (line) starts.push({ offset: Number(start), line: Number(line) });
    else if (operation) instructions.push({ offset: Number(offset), text: readable(operation) });
    else if (key) {
      const arm = key === "default" ? key : `case ${key}`;
      instructions.push({ offset: instructions.at(-1)?.offset ?? 0, text: `${arm}: ${target}` });
    }
  }
  starts.sort((a, b) => a.offset - b.offset);
  const targets = new Set(instructions.map(({ text }) => Number(JUMP.exec(text)?.[2])));
  return instructions.flatMap(({ offset, text }) => [
    ...(targets.delete(offset) ? [{ text: `.L${offset}:`, sourceLine: null }] : []),
    {
      text: text.replace(JUMP, "$1 .L$2"),
      sourceLine: starts.findLast((start) => start.offset <= offset)?.line ?? null,
    },
  ]);
}

/** The methods in the output of `javap -c -l -p`, with jump targets as labels, as in a native listing. */
export function listBytecode(javap: string): ListedFunction[] {
  return javap.split(/^(?=Compiled from )/m).flatMap((text) => {
    const file = /^Compiled from "(.*)"/.exec(text)?.[1] ?? "";
    const owner = /\b(?:class|interface) (?:[^\s.<]+\.)*([^\s<]+)/.exec(text)?.[1] ?? "";
    return text.split(/^(?= {2}\S)/m).flatMap((block) => {
      if (!/^ {4}Code:$/m.test(block)) return [];
      const [, method = "<clinit>", parameters = ""] = /^.*?([^\s.(]+)\((.*)\)/.exec(block) ?? [];
      const shortened = parameters.replace(/\b(?:[a-z]\w*\.)+(?=\w)/g, "");
      return [{ name: `${owner}.${method === owner ? "<init>" : method}(${shortened})`, file, lines: linesOf(block) }];
    });
  });
}
