// Builds the check that lets only listed flags through to a compiler.
/** A pattern for any one of the words, which are themselves patterns. */
export function anyOf(words: string): string {
  return `(${words.trim().split(/\s+/).join("|")})`;
}

/** Makes a language's `refuseFlag`: nothing for a flag that matches a pattern in full, and otherwise the advice. */
export function allowList(patterns: string[], advice: string): (flag: string) => string | undefined {
  const allowed = new RegExp(`^(${patterns.join("|")})$`);
  return (flag) => (allowed.test(flag) ? undefined : advice);
}
