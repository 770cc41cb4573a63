import type { ListedFunction, ListingLine } from "../protocol/results";

const MANGLED = /\b_Z[\w$]+(?:\.[a-z_]+(?:\.\d+)?|\.\d+)*/g;

export const mangledIn = (text: string): string[] => text.match(MANGLED) ?? [];

export function mangledNames(functions: readonly ListedFunction[]): string[] {
  const texts = functions.flatMap(({ name, lines, data = [] }) => [
    name,
    ...[...lines, ...data].map(({ text }) => text),
  ]);
  return [...new Set(texts.flatMap(mangledIn))];
}

export function withPlainNames(text: string, names: ReadonlyMap<string, string>): string {
  return text.replace(MANGLED, (name) => names.get(name) ?? name);
}

export function demangled(functions: readonly ListedFunction[], names: ReadonlyMap<string, string>): ListedFunction[] {
  const plain = (text: string): string => withPlainNames(text, names);
  const plainLine = (line: ListingLine): ListingLine =>
    line.text.includes('"') ? line : { ...line, text: plain(line.text) };
  // A class's constructors and destructors come in variants that have one name.
  const copies = new Map<string, number>();
  return functions.map(({ name, file, lines, parent, data }) => {
    const copy = (copies.get(plain(name)) ?? 0) + 1;
    copies.set(plain(name), copy);
    return {
      name: copy === 1 ? plain(name) : `${plain(name)} [variant ${copy}]`,
      file,
      lines: lines.map(plainLine),
      ...(parent !== undefined && { parent: plain(parent) }),
      ...(data && { data: data.map(plainLine) }),
    };
  });
}

/** The identifiers with which a mangled name starts, for one that c++filt cannot read, as with concepts. */
export function roughName(mangled: string): string {
  const [start = "", nested, library] = /^_Z(NK?)?(St)?/.exec(mangled) ?? [];
  if (!start) return mangled;
  const parts = library ? ["std"] : [];
  let rest = mangled.slice(start.length);
  for (let digits; (digits = /^\d+/.exec(rest)?.[0]);) {
    parts.push(rest.slice(digits.length, digits.length + Number(digits)));
    rest = nested ? rest.slice(digits.length + Number(digits)) : "";
  }
  return parts.length > 0 ? `${parts.join("::")}<…>(…)${/\..*/.exec(mangled)?.[0] ?? ""}` : mangled;
}

/** A function's name without its namespaces, template arguments, parameters and return type. */
export function shortName(name: string): string {
  const declared = name.replace(/ \[with .*|\[abi:\w+\]| \[clone .*|(\.(isra|constprop|part|cold)(\.\d+)?)+$/g, "");
  const operator =
    /operator(\(\)|\[\]|<=>|<<=?|>>=?|->|[-+*/%^&|~!=<>,]=|\+\+|--|&&|\|\||[^\w\s(]| (?:new|delete)(?:\[\])?)/;
  // A return type may hold comparisons, but only in brackets.
  let bare = declared.replace(/\(anonymous namespace\)/g, "");
  for (const [nested, mark] of [
    [/\([^()]*\)/g, "@"],
    [/<[^<>]*>/g, ""],
  ] as const)
    for (let before = ""; before !== bare;) [before, bare] = [bare, bare.replace(nested, mark)];
  return operator.exec(declared)?.[0] ?? /([\w~$]+)\s*(@|$)/.exec(bare.replace("decltype @", ""))?.[1] ?? name;
}
