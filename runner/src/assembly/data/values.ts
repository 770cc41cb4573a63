// Works out the bytes that a data directive, such as `.long 7` or `.string "a"`, stands for.
import { firstWord } from "../lineKinds";

/** In bytes. */
const INTEGER_WIDTHS = new Map([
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
const STRING_DIRECTIVES = [".string", ".ascii", ".asciz", ".base64"];
/** These repeat one byte. */
const PADDING_DIRECTIVES = [".zero", ".skip", ".space"];
/** These hold data too, but their bytes are not worked out. */
const UNREAD_DIRECTIVES = [".fill", ".float", ".single", ".double"];
const DATA_DIRECTIVES = new Set([
  ...INTEGER_WIDTHS.keys(),
  ...STRING_DIRECTIVES,
  ...PADDING_DIRECTIVES,
  ...UNREAD_DIRECTIVES,
]);

/** No address space is larger, and a count below this is exact as a `number`. */
const PADDING_LIMIT = 1n << 48n;
const ESCAPED_BYTES: Record<string, number> = { b: 8, t: 9, n: 10, f: 12, r: 13 };
/** An octal escape, a hex escape, an escaped letter, or plain text. */
const STRING_PART = /\\([0-7]{1,3})|\\x([\da-f]+)|\\(.)|[^\\]+/gi;
const QUOTED_STRING = /^"((?:\\.|[^"\\])*)"$/;
const BASE64 = /^([a-z\d+/]{4})*([a-z\d+/]{2}==|[a-z\d+/]{3}=)?$/i;

/** Bytes that are repeated `times` times, so that a huge empty array takes no room here. */
export interface RepeatedBytes {
  bytes: number[];
  times: number;
}

export function isDataDirective(text: string): boolean {
  return DATA_DIRECTIVES.has(firstWord(text));
}

/** A number as the assembler reads it: decimal, hex, binary, or octal if it starts with a zero. */
export function parseInteger(text: string): bigint | undefined {
  const [, sign, digits] = /^([+-]?)(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i.exec(text.trim()) ?? [];
  if (digits === undefined) return undefined;
  const magnitude = BigInt(digits.replace(/^0(?=\d)/, "0o"));
  return sign === "-" ? -magnitude : magnitude;
}

function littleEndianBytes(value: bigint, width: number): number[] {
  return Array.from({ length: width }, (_, index) => Number(BigInt.asUintN(8, value >> BigInt(8 * index))));
}

function unescapedBytes(content: string): number[] {
  return [...content.matchAll(STRING_PART)].flatMap(([plain, octal, hex, letter]) => {
    if (octal) return [parseInt(octal, 8) % 256];
    if (hex) return [parseInt(hex.slice(-2), 16)];
    if (letter) return [ESCAPED_BYTES[letter] ?? letter.charCodeAt(0)];
    return [...new TextEncoder().encode(plain)];
  });
}

function stringBytes(name: string, argument: string): number[] | undefined {
  const content = QUOTED_STRING.exec(argument)?.[1];
  if (content === undefined) return undefined;
  if (name === ".base64") {
    return BASE64.test(content) ? Array.from(atob(content), (letter) => letter.charCodeAt(0)) : undefined;
  }
  const endsWithZero = name !== ".ascii";
  return endsWithZero ? [...unescapedBytes(content), 0] : unescapedBytes(content);
}

/** Undefined where only the assembler or the linker can tell, as with a label's address. */
export function bytesOf(directive: string): RepeatedBytes | undefined {
  const name = firstWord(directive);
  const argument = directive.slice(name.length + 1);
  if (STRING_DIRECTIVES.includes(name)) {
    const bytes = stringBytes(name, argument);
    return bytes && { bytes, times: 1 };
  }

  const integers = argument.split(",").map(parseInteger);
  if (!integers.every((integer) => integer !== undefined)) return undefined;
  const width = INTEGER_WIDTHS.get(name);
  if (width) return { bytes: integers.flatMap((integer) => littleEndianBytes(integer, width)), times: 1 };

  const [count = 0n, filler = 0n] = integers;
  if (!PADDING_DIRECTIVES.includes(name) || count < 0n || count >= PADDING_LIMIT) return undefined;
  return { bytes: littleEndianBytes(filler, 1), times: Number(count) };
}

/**
 * The directives that hold the bytes from `start` up to `end`. If `start` is inside a directive, that is all of them.
 * If `end` is, it is all of those from `start` on.
 */
export function sliceByBytes(directives: readonly string[], start: number, end = Infinity): string[] {
  const offsets = [0];
  let offset = 0;
  for (const directive of directives) {
    const value = bytesOf(directive);
    if (!value) break;
    offset += value.bytes.length * value.times;
    offsets.push(offset);
  }
  const first = offsets.indexOf(start);
  if (first < 0) return [...directives];
  const last = offsets.indexOf(end);
  return last < 0 ? directives.slice(first) : directives.slice(first, last);
}
