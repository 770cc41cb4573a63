// Tells labels and directives from instructions. Every instruction set's listing writes them in the same way.

/** Such as `.L3:`. */
export const isLabel = (text: string): boolean => text.endsWith(":");

/** Such as `.long 7`. */
export const isDirective = (text: string): boolean => text.startsWith(".") && !isLabel(text);

/** The name that a label defines: `.L3` for `.L3:`. */
export const labelName = (text: string): string => text.slice(0, -1);

/** An instruction's mnemonic or prefix, or a directive's name. */
export const firstWord = (text: string): string => text.split(" ", 1)[0] ?? "";
