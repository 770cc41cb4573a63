// Tells labels and directives from instructions. Every instruction set's listing writes them in the same way.

/** Such as `.L3:`. */
export const isLabel = (text: string): boolean => text.endsWith(":");

/** Such as `.long 7`. */
export const isDirective = (text: string): boolean => text.startsWith(".") && !isLabel(text);
