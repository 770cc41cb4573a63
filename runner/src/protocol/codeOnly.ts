// Tells the code of a source file from its comments and literals.

const COMMENT_OR_LITERAL = new RegExp(
  [
    /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
    // C++'s raw strings and Java's text blocks.
    /\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)|"""[ \t]*\n(?:\\[^]|[^\\])*?(?:"""|\\?$)/,
    /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** C++ or Java with its comments and literals blanked, and every position kept. */
export function codeOnly(source: string): string {
  return source.replace(COMMENT_OR_LITERAL, (text) => text.replace(/[^\n]/g, " "));
}
