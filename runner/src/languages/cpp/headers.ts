// Finds the includes of a snippet that can be precompiled.

/** Space, a comment, or `#include <name>`. The `y` flag ends the search at the first thing that is none of those. */
const SKIPPED_OR_INCLUDE =
  /\s+|\/\/[^\n\\]*\n|\/\*[^]*?\*\/|#[ \t]*include[ \t]*<(\w[\w+-]*(?:\/\w[\w+-]*)*(?:\.\w+)?)>/gy;

/**
 * The library headers that a snippet includes before anything else. Precompiling just these cannot hide a missing
 * include, or get ahead of a `#define` or `#pragma` that was meant to affect one.
 */
export function leadingHeaders(source: string): string[] {
  return [...source.matchAll(SKIPPED_OR_INCLUDE)].flatMap(([, header]) => header ?? []);
}
