/**
 * Sums up a constant's bytes in a short text, whichever directives spell them. A digest is the number of bytes, and
 * the remainder when they are read as one huge number and divided by a prime. So the digests of the parts give that of
 * the whole, and a listing can leave out the end of a table and still be compared by all of it.
 */
import { valueOf } from "./values";

const PRIME = (1n << 130n) - 5n;

interface Sum {
  length: number;
  remainder: bigint;
}

const EMPTY: Sum = { length: 0, remainder: 0n };

function joined(first: Sum, second: Sum): Sum {
  let shifted = first.remainder;
  let factor = 256n;
  for (let places = second.length; places > 0; places = Math.floor(places / 2)) {
    if (places % 2 === 1) shifted = (shifted * factor) % PRIME;
    factor = (factor * factor) % PRIME;
  }
  return { length: first.length + second.length, remainder: (shifted + second.remainder) % PRIME };
}

function repeated(sum: Sum, times: number): Sum {
  if (times <= 1) return times === 1 ? sum : EMPTY;
  const half = repeated(sum, Math.floor(times / 2));
  return joined(joined(half, half), times % 2 === 1 ? sum : EMPTY);
}

/** A directive whose bytes are not known stands for its own text. */
function sumOfDirective(directive: string): Sum {
  const { bytes, times } = valueOf(directive) ?? { bytes: [...new TextEncoder().encode(directive)], times: 1 };
  const remainder = bytes.reduce((sum, byte) => (sum * 256n + BigInt(byte)) % PRIME, 0n);
  return repeated({ length: bytes.length, remainder }, times);
}

function written(sums: readonly Sum[]): string {
  const { length, remainder } = sums.reduce(joined, EMPTY);
  return `${length}:${remainder.toString(16)}`;
}

function parsed(digest: string): Sum {
  const [, length = "0", remainder = "0"] = /^(\d{1,15}):([\da-f]+)$/.exec(digest) ?? [];
  return { length: Number(length), remainder: BigInt(`0x${remainder}`) };
}

export const digestOf = (directives: readonly string[]): string => written(directives.map(sumOfDirective));

/** The digest of several parts, one after another. */
export const joinDigests = (digests: readonly string[]): string => written(digests.map(parsed));
