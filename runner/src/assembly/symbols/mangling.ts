// Reads the identifiers out of a mangled C++ name, such as `book` and `sum` from `_ZN4book3sumEv`, without c++filt.

/** After `_Z`: `Z` for a name inside a function, `N` for a nested name, `K` for const, `St` for std, `L` for static. */
const NAME_START = /^_ZZ?(NK?)?(St)?L?/;

/** Reads an identifier with its length before it, as in `3sum`. The length counts bytes of UTF-8, and not letters. */
function readIdentifier(text: string): { identifier: string; rest: string } | undefined {
  const digits = /^\d+/.exec(text)?.[0];
  if (digits === undefined) return undefined;
  const bytes = new TextEncoder().encode(text.slice(digits.length)).subarray(0, Number(digits));
  const identifier = new TextDecoder().decode(bytes);
  return { identifier, rest: text.slice(digits.length + identifier.length) };
}

/** The identifiers with which a mangled name starts: its namespaces and classes, and then its own. */
function leadingIdentifiers(mangled: string): string[] {
  const [start = "", isNested, isInStd] = NAME_START.exec(mangled) ?? [];
  const identifiers = isInStd ? ["std"] : [];
  let next = readIdentifier(mangled.slice(start.length));
  while (next) {
    identifiers.push(next.identifier);
    if (!isNested) break;
    next = readIdentifier(next.rest.replace(/^L/, ""));
  }
  return identifiers;
}

const isInsideFunction = (mangled: string): boolean => mangled.startsWith("_ZZ");

/** What a symbol is called in the source, after what it is inside: a function's static variable has both names. */
export function identifiersIn(symbol: string): string[] {
  if (!symbol.startsWith("_Z")) return [symbol];
  const identifiers = leadingIdentifiers(symbol);
  if (isInsideFunction(symbol)) {
    // An `E` ends the function's part of the name.
    const afterFunction = /^.*E(\d+\D.*)$/.exec(symbol)?.[1] ?? "";
    const variable = readIdentifier(afterFunction);
    if (variable) identifiers.push(variable.identifier);
  }
  return identifiers;
}

/** A name such as `book::sum<…>(…)`, for a function that c++filt cannot demangle, as with concepts. */
export function roughName(mangled: string): string {
  if (!mangled.startsWith("_Z") || isInsideFunction(mangled)) return mangled;
  const identifiers = leadingIdentifiers(mangled);
  if (identifiers.length === 0) return mangled;
  const cloneSuffix = /\..*/.exec(mangled)?.[0] ?? "";
  return `${identifiers.join("::")}<…>(…)${cloneSuffix}`;
}
