// Finds the includes of a snippet that can be precompiled.

const SKIPPED_OR_INCLUDE =
  /\s+|\/\/[^\n\\]*\n|\/\*[^]*?\*\/|#[ \t]*include[ \t]*<(\w[\w+-]*(?:\/\w[\w+-]*)*(?:\.\w+)?)>/y;

/**
 * The library headers that a snippet includes before anything else. Precompiling just these cannot hide a missing
 * include, or get ahead of a `#define` or `#pragma` that was meant to affect one.
 */
export function leadingHeaders(source: string): string[] {
  const headers: string[] = [];
  SKIPPED_OR_INCLUDE.lastIndex = 0;
  for (let match; (match = SKIPPED_OR_INCLUDE.exec(source));) if (match[1]) headers.push(match[1]);
  return headers;
}
