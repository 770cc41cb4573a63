// Finds the mangled C++ names in a listing, and puts in the plain names that c++filt gave for them.
import type { ListedFunction, ListingLine } from "../../protocol/results";

/**
 * A mangled name, with any suffix of a clone, such as `.cold.1`. A label that clang made from a function's name, such
 * as `.Lswitch.table._Z1fi`, does not count.
 */
const MANGLED_NAME = /(?<![\w.])_Z[\w$\u0080-\uffff]+(?:\.(?!rel\b)[a-z_]+(?:\.\d+)*)*/g;

/** By mangled name. */
type PlainNames = ReadonlyMap<string, string>;

export const mangledNamesIn = (text: string): string[] => text.match(MANGLED_NAME) ?? [];

/** Each name is there once for every time that it is used. */
export function mangledNamesUsedBy(functions: readonly ListedFunction[]): string[] {
  return functions.flatMap(({ name, lines, data = [] }) => {
    const texts = [...lines, ...data].flatMap(({ text, comment = "" }) => [text, comment]);
    return [name, ...texts].flatMap(mangledNamesIn);
  });
}

export function demangleText(text: string, plainNames: PlainNames): string {
  return text.replace(MANGLED_NAME, (name) => plainNames.get(name) ?? name);
}

function demangleLine(line: ListingLine, plainNames: PlainNames): ListingLine {
  const isString = line.text.includes('"');
  if (isString) return line;
  const demangled = { ...line, text: demangleText(line.text, plainNames) };
  if (line.comment) demangled.comment = demangleText(line.comment, plainNames);
  return demangled;
}

export function demangleFunctions(functions: readonly ListedFunction[], plainNames: PlainNames): ListedFunction[] {
  // A class's constructors and destructors come in variants that have the same plain name.
  const variantCounts = new Map<string, number>();
  return functions.map(({ name, lines, parent, data, ...rest }) => {
    const plainName = demangleText(name, plainNames);
    const variant = (variantCounts.get(plainName) ?? 0) + 1;
    variantCounts.set(plainName, variant);
    const demangled: ListedFunction = {
      name: variant === 1 ? plainName : `${plainName} [variant ${variant}]`,
      ...rest,
      lines: lines.map((line) => demangleLine(line, plainNames)),
    };
    if (parent !== undefined) demangled.parent = demangleText(parent, plainNames);
    if (data) demangled.data = data.map((line) => demangleLine(line, plainNames));
    return demangled;
  });
}
