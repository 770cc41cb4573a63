// Resolves the symbols that are only another name for a function or for part of a constant.
import { sliceByBytes } from "../data/values";
import { identifiersIn } from "../symbols/mangling";
import type { Alias, DataObject, ParsedFunction, Unit } from "./unit";

/** Hand-written aliases can go round in a circle. */
const MAX_CHAIN_LENGTH = 8;

function resolve({ aliases }: Unit, symbol: string): Alias {
  let resolved: Alias = { target: symbol, offset: 0 };
  for (let step = 0; step < MAX_CHAIN_LENGTH; step++) {
    const next = aliases.get(resolved.target);
    if (!next) break;
    resolved = { target: next.target, offset: resolved.offset + next.offset };
  }
  return resolved;
}

/** A constructor or a destructor has several symbols, which differ in one digit and demangle alike. */
const withoutVariant = (symbol: string): string => symbol.replace(/(?<=[CD])[0-5](?=[EIB])|\.localalias.*/g, "");

/** gcc also gives a template the symbol that its older versions would have. Unlike a merged overload, it is not called. */
function isOlderMangling(symbol: string, original: ParsedFunction, { functions }: Unit): boolean {
  const hasSameName = identifiersIn(symbol).join() === identifiersIn(original.symbol).join();
  if (!hasSameName) return false;
  const isUsed = functions.some(({ statements }) => statements.some(({ text }) => text.includes(symbol)));
  return !isUsed;
}

/** A function for each alias that has a name of its own, as when gcc merges two functions with the same code. */
export function aliasedFunctions(unit: Unit): ParsedFunction[] {
  const bySymbol = new Map(unit.functions.map((parsed) => [parsed.symbol, parsed]));
  const listedNames = new Set(unit.functions.map(({ symbol }) => withoutVariant(symbol)));
  const functions: ParsedFunction[] = [];
  for (const symbol of unit.aliases.keys()) {
    const original = bySymbol.get(resolve(unit, symbol).target);
    if (!original || symbol.startsWith(".L") || listedNames.has(withoutVariant(symbol))) continue;
    if (isOlderMangling(symbol, original, unit)) continue;
    listedNames.add(withoutVariant(symbol));
    functions.push({ ...original, symbol, aliasOf: original.symbol });
  }
  return functions;
}

/** The data that a label names. gcc keeps a small constant inside a larger one, of which only `bytesRead` count. */
export function dataAt(unit: Unit, label: string, bytesRead = Infinity): DataObject | undefined {
  const { target, offset } = resolve(unit, label);
  const data = unit.data.get(target);
  if (!data || target === label) return data;
  return { ...data, directives: sliceByBytes(data.directives, offset, offset + bytesRead) };
}
