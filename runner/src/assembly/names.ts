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

/** A function's name without its namespaces, template arguments, parameters and return type. */
export function shortName(name: string): string {
  const operator = /operator(\(\)|\[\]|[^\w\s(]+| (?:new|delete)(?:\[\])?)/.exec(name)?.[0];
  let bare = name.replace(/ \[with .*|\[abi:\w+\]/g, "");
  for (let before = ""; before !== bare;)
    [before, bare] = [bare, bare.replace(/<[^<>]*>|\(anonymous namespace\)/g, "")];
  return operator ?? /([\w~$]+)\s*(\(|$)/.exec(bare)?.[1] ?? name;
}
