// Hashes a constant's bytes to a short text, whichever directives spell them.
//
// A digest is the number of bytes, and the remainder when they are read as one huge number and divided by a prime. With
// such a polynomial hash, the digests of the parts give the digest of the whole. So a listing can leave out the end of
// a long table, and still be compared by all of it.
import { bytesOf } from "./values";

const PRIME = (1n << 130n) - 5n;

interface Hash {
  length: number;
  remainder: bigint;
}

const EMPTY: Hash = { length: 0, remainder: 0n };

function concatenate(first: Hash, second: Hash): Hash {
  // Multiplies the first remainder by 256 to the power of the second length, by repeated squaring.
  let shifted = first.remainder;
  let factor = 256n;
  for (let exponent = second.length; exponent > 0; exponent = Math.floor(exponent / 2)) {
    if (exponent % 2 === 1) shifted = (shifted * factor) % PRIME;
    factor = (factor * factor) % PRIME;
  }
  return { length: first.length + second.length, remainder: (shifted + second.remainder) % PRIME };
}

function repeat(hash: Hash, times: number): Hash {
  if (times === 0) return EMPTY;
  if (times === 1) return hash;
  const half = repeat(hash, Math.floor(times / 2));
  const doubled = concatenate(half, half);
  return times % 2 === 1 ? concatenate(doubled, hash) : doubled;
}

/** A directive whose bytes are not known stands for its own text. */
function hashDirective(directive: string): Hash {
  const { bytes, times } = bytesOf(directive) ?? { bytes: [...new TextEncoder().encode(directive)], times: 1 };
  const remainder = bytes.reduce((sum, byte) => (sum * 256n + BigInt(byte)) % PRIME, 0n);
  return repeat({ length: bytes.length, remainder }, times);
}

function formatDigest(parts: readonly Hash[]): string {
  const { length, remainder } = parts.reduce(concatenate, EMPTY);
  return `${length}:${remainder.toString(16)}`;
}

function parseDigest(digest: string): Hash {
  const [, length = "0", remainder = "0"] = /^(\d{1,15}):([\da-f]+)$/.exec(digest) ?? [];
  return { length: Number(length), remainder: BigInt(`0x${remainder}`) };
}

export const digestOf = (directives: readonly string[]): string => formatDigest(directives.map(hashDirective));

/** The digest of several parts, one after another. */
export const joinDigests = (digests: readonly string[]): string => formatDigest(digests.map(parseDigest));
