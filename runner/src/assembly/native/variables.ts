/** Lists the variables that the learner's files define, with the values that they start with. */
import type { ListedFunction } from "../../protocol/results";
import { datumOf } from "./aliases";
import { valueLines } from "../data/constantLines";
import { constantsUsedBy, linesOfConstants } from "./usedConstants";
import type { NameIndex } from "./definitions";
import type { Unit } from "./parser";

/** In source order. Those in `shown` are left out, as they already follow a function that reads them. */
export function listVariables(unit: Unit, names: NameIndex, shown: ReadonlySet<string>): ListedFunction[] {
  const variables = [...unit.data.keys(), ...unit.aliases.keys()].flatMap((symbol) => {
    const directives = datumOf(unit, symbol)?.directives ?? [];
    const definition = names.variable(symbol);
    return definition && directives.length > 0 && !shown.has(symbol) ? [{ symbol, directives, ...definition }] : [];
  });
  return variables
    .sort((a, b) => a.line - b.line)
    .map(({ symbol, directives, file }) => ({
      name: symbol,
      file,
      lines: [],
      data: [...valueLines(directives), ...linesOfConstants(constantsUsedBy(directives, unit), unit)],
    }));
}
