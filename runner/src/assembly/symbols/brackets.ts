// Tracks the brackets in an operand. It may hold a demangled C++ name, which has brackets and commas of its own.

/** The operators whose names look like brackets or separators, such as `operator<` and `operator,`. */
const OPERATOR = /operator(<=>|<<=?|>>=?|->|[<>+-][=+-]?|,)|<</g;

/** For each character, how many brackets are open before it. The signs in an operator's name count as nested. */
export function bracketDepths(text: string): number[] {
  const masked = text.replace(OPERATOR, (name) => `(${"_".repeat(name.length - 2)})`);
  const depths: number[] = [];
  let depth = 0;
  for (const character of masked.split("")) {
    depths.push(depth);
    if ("([<{".includes(character)) depth += 1;
    if (")]>}".includes(character)) depth = Math.max(0, depth - 1);
  }
  return depths;
}

/** Cuts the text before each of the separators that is in no bracket. Each piece keeps its separator. */
export function splitOutsideBrackets(text: string, separators: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const [index, depth] of bracketDepths(text).entries()) {
    if (depth === 0 && index > start && separators.includes(text.charAt(index))) {
      pieces.push(text.slice(start, index));
      start = index;
    }
  }
  pieces.push(text.slice(start));
  return pieces;
}
