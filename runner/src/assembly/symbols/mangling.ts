import type { ListedFunction, ListingLine } from "../../protocol/results";

/** A label that clang made from a function's name, such as `.Lswitch.table._Z1fi`, stays as it is. */
const MANGLED = /(?<![\w.])_Z[\w$\u0080-\uffff]+(?:\.(?!rel\b)[a-z_]+(?:\.\d+)*)*/g;

export const mangledIn = (text: string): string[] => text.match(MANGLED) ?? [];

/** A name is there once for each time that it is used. */
export function mangledUses(functions: readonly ListedFunction[]): string[] {
  const texts = functions.flatMap(({ name, lines, data = [] }) => [
    name,
    ...[...lines, ...data].flatMap(({ text, comment = "" }) => [text, comment]),
  ]);
  return texts.flatMap(mangledIn);
}

export function withPlainNames(text: string, names: ReadonlyMap<string, string>): string {
  return text.replace(MANGLED, (name) => names.get(name) ?? name);
}

export function demangled(functions: readonly ListedFunction[], names: ReadonlyMap<string, string>): ListedFunction[] {
  const plain = (text: string): string => withPlainNames(text, names);
  const plainLine = (line: ListingLine): ListingLine => {
    if (line.text.includes('"')) return line;
    return { ...line, text: plain(line.text), ...(line.comment && { comment: plain(line.comment) }) };
  };
  // A class's constructors and destructors come in variants that have one name.
  const copies = new Map<string, number>();
  return functions.map(({ name, lines, parent, data, ...rest }) => {
    const copy = (copies.get(plain(name)) ?? 0) + 1;
    copies.set(plain(name), copy);
    return {
      name: copy === 1 ? plain(name) : `${plain(name)} [variant ${copy}]`,
      ...rest,
      lines: lines.map(plainLine),
      ...(parent !== undefined && { parent: plain(parent) }),
      ...(data && { data: data.map(plainLine) }),
    };
  });
}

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
  const [start = "", nested, library] = /^_ZZ?(NK?)?(St)?L?/.exec(mangled) ?? [];
  const parts = library ? ["std"] : [];
  let next = readIdentifier(mangled.slice(start.length));
  while (next) {
    parts.push(next.identifier);
    next = nested ? readIdentifier(next.rest.replace(/^L/, "")) : undefined;
  }
  return parts;
}

/** What a symbol is called in the source, after what it is inside: a function's static variable has both names. */
export function identifiersIn(symbol: string): string[] {
  if (!symbol.startsWith("_Z")) return [symbol];
  const local = symbol.startsWith("_ZZ") ? /^.*E(\d+\D.*)$/.exec(symbol)?.[1] : undefined;
  const variable = readIdentifier(local ?? "")?.identifier;
  return [...leadingIdentifiers(symbol), ...(variable === undefined ? [] : [variable])];
}

/** The identifiers with which a mangled name starts, for one that c++filt cannot read, as with concepts. */
export function roughName(mangled: string): string {
  const parts = /^_Z(?!Z)/.test(mangled) ? leadingIdentifiers(mangled) : [];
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
    for (let before = ""; before !== bare;) {
      before = bare;
      bare = bare.replace(nested, mark);
    }
  return (
    operator.exec(declared)?.[0] ?? /([\w~$\u0080-\uffff]+)\s*(@|$)/.exec(bare.replace("decltype @", ""))?.[1] ?? name
  );
}
