/** Works out the bytes that a data directive, such as `.long 7` or `.string "a"`, stands for. */

const WIDTHS = new Map([
  [".byte", 1],
  [".value", 2],
  [".short", 2],
  [".word", 2],
  [".2byte", 2],
  [".long", 4],
  [".int", 4],
  [".4byte", 4],
  [".quad", 8],
  [".8byte", 8],
  [".octa", 16],
]);
const OTHERS = /^\.(zero|skip|space|fill|float|single|double|string|ascii|asciz|base64)$/;
const ESCAPES: Record<string, number> = { b: 8, t: 9, n: 10, f: 12, r: 13 };

/** Bytes that are repeated `times` times, so that a huge empty array takes no room here. */
export interface Value {
  bytes: number[];
  times: number;
}

export function isValue(text: string): boolean {
  const [word = ""] = text.split(" ", 1);
  return WIDTHS.has(word) || OTHERS.test(word);
}

/** A number as the assembler reads it: decimal, hex, binary, or octal if it starts with a zero. */
export function integerIn(text: string): bigint | undefined {
  const [, sign, digits] = /^([+-]?)(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i.exec(text.trim()) ?? [];
  if (digits === undefined) return undefined;
  const size = BigInt(digits.replace(/^0(?=\d)/, "0o"));
  return sign === "-" ? -size : size;
}

function integerBytes(value: bigint, width: number): number[] {
  return Array.from({ length: width }, (_, at) => Number(BigInt.asUintN(8, value >> BigInt(8 * at))));
}

function stringBytes(content: string): number[] {
  return [...content.matchAll(/\\([0-7]{1,3})|\\x([\da-f]+)|\\(.)|[^\\]+/gi)].flatMap(([plain, octal, hex, letter]) => {
    if (octal) return [parseInt(octal, 8) % 256];
    if (hex) return [parseInt(hex.slice(-2), 16)];
    if (letter) return [ESCAPES[letter] ?? letter.charCodeAt(0)];
    return [...new TextEncoder().encode(plain)];
  });
}

function quotedBytes(word: string, argument: string): number[] | undefined {
  const content = /^"((?:\\.|[^"\\])*)"$/.exec(argument)?.[1];
  if (content === undefined) return undefined;
  if (word !== ".base64") return word === ".ascii" ? stringBytes(content) : [...stringBytes(content), 0];
  if (!/^([a-z\d+/]{4})*([a-z\d+/]{2}==|[a-z\d+/]{3}=)?$/i.test(content)) return undefined;
  return Array.from(atob(content), (letter) => letter.charCodeAt(0));
}

/** Undefined where only the assembler or the linker can tell, as with a label's address. */
export function valueOf(directive: string): Value | undefined {
  const [word = ""] = directive.split(" ", 1);
  const argument = directive.slice(word.length + 1);
  if (/^\.(string|ascii|asciz|base64)$/.test(word)) {
    const bytes = quotedBytes(word, argument);
    return bytes && { bytes, times: 1 };
  }
  const integers = argument.split(",").map(integerIn);
  if (!integers.every((each) => each !== undefined)) return undefined;
  const width = WIDTHS.get(word);
  if (width) return { bytes: integers.flatMap((each) => integerBytes(each, width)), times: 1 };
  const [count = 0n, filler = 0n] = integers;
  const isFilling = /^\.(zero|skip|space)$/.test(word) && BigInt.asUintN(48, count) === count;
  return isFilling ? { bytes: integerBytes(filler, 1), times: Number(count) } : undefined;
}

/** The directives that hold the bytes from `start` up to `end`, or all of them if those are not whole directives. */
export function sliceValues(directives: readonly string[], start: number, end = Infinity): string[] {
  const offsets = [0];
  for (const directive of directives) {
    const value = valueOf(directive);
    offsets.push((offsets.at(-1) ?? 0) + (value ? value.bytes.length * value.times : NaN));
  }
  if (!offsets.includes(start)) return [...directives];
  return directives.slice(offsets.indexOf(start), offsets.includes(end) ? offsets.indexOf(end) : undefined);
}
