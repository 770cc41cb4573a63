/** Resolves the symbols that are only another name for a function or for part of a constant. */
import type { Alias, Datum, Parsed, Unit } from "./parser";
import { identifiersIn } from "../symbols/mangling";
import { sliceValues } from "../data/values";

const LONGEST_CHAIN = 8;

function resolve({ aliases }: Unit, symbol: string): Alias {
  let resolved: Alias = { target: symbol, offset: 0 };
  for (let step = 0; step < LONGEST_CHAIN; step++) {
    const next = aliases.get(resolved.target);
    if (!next) break;
    resolved = { target: next.target, offset: resolved.offset + next.offset };
  }
  return resolved;
}

/** A constructor or a destructor has several symbols, which differ in one digit and demangle alike. */
const withoutVariant = (symbol: string): string => symbol.replace(/(?<=[CD])[0-5](?=[EIB])|\.localalias.*/g, "");

/** gcc also gives a template the symbol that its older versions would have. Unlike a merged overload, it is not called. */
function isOlderMangling(symbol: string, original: Parsed, { functions }: Unit): boolean {
  if (identifiersIn(symbol).join() !== identifiersIn(original.symbol).join()) return false;
  return !functions.some(({ statements }) => statements.some(({ text }) => text.includes(symbol)));
}

/** A function for each alias that has a name of its own, as when gcc merges two functions with the same code. */
export function aliasedFunctions(unit: Unit): Parsed[] {
  const bySymbol = new Map(unit.functions.map((each) => [each.symbol, each]));
  const named = new Set(unit.functions.map(({ symbol }) => withoutVariant(symbol)));
  return [...unit.aliases.keys()].flatMap((symbol) => {
    const original = bySymbol.get(resolve(unit, symbol).target);
    if (!original || symbol.startsWith(".L") || named.has(withoutVariant(symbol))) return [];
    if (isOlderMangling(symbol, original, unit)) return [];
    named.add(withoutVariant(symbol));
    return [{ ...original, symbol, aliasOf: original.symbol }];
  });
}

/** The data that a label names. gcc keeps a small constant inside a larger one, of which only `bytesRead` count. */
export function datumOf(unit: Unit, label: string, bytesRead = Infinity): Datum | undefined {
  const { target, offset } = resolve(unit, label);
  const datum = unit.data.get(target);
  if (!datum || target === label) return datum;
  return { ...datum, directives: sliceValues(datum.directives, offset, offset + bytesRead) };
}
