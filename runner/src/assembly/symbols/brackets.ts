/** Finds its way through operands, which may hold demangled C++ names with brackets and commas of their own. */

const OPERATOR = /operator(<=>|<<=?|>>=?|->|[<>+-][=+-]?|,)|<</g;

/** For each character, how many brackets are open before it. The signs in an operator's name count as nested. */
export function depthsIn(text: string): number[] {
  const masked = text.replace(OPERATOR, (name) => `(${"_".repeat(name.length - 2)})`);
  let depth = 0;
  return masked.split("").map((letter) => {
    const before = depth;
    if ("([<{".includes(letter)) depth += 1;
    if (")]>}".includes(letter)) depth = Math.max(0, depth - 1);
    return before;
  });
}

/** Cuts the text before each of the separators that is in no bracket. Each piece keeps its separator. */
export function splitOutsideBrackets(text: string, separators: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  depthsIn(text).forEach((depth, at) => {
    if (depth > 0 || at === start || !separators.includes(text.charAt(at))) return;
    pieces.push(text.slice(start, at));
    start = at;
  });
  return [...pieces, text.slice(start)];
}
