// Lists the variables that the learner's files define, with the values that they start with.
import type { ListedFunction } from "../../protocol/results";
import { valueLines } from "../data/constantLines";
import { dataAt } from "./aliases";
import type { DefinitionIndex } from "./definitions";
import type { Unit } from "./unit";
import { listConstantsUsedBy } from "./usedConstants";

/** In source order. Those in `alreadyShown` are left out, as they follow a function that reads them. */
export function listVariables(
  unit: Unit,
  definitions: DefinitionIndex,
  alreadyShown: ReadonlySet<string>,
): ListedFunction[] {
  const variables: { line: number; listed: ListedFunction }[] = [];
  for (const symbol of [...unit.data.keys(), ...unit.aliases.keys()]) {
    const directives = dataAt(unit, symbol)?.directives ?? [];
    const definition = definitions.findVariable(symbol);
    if (!definition || directives.length === 0 || alreadyShown.has(symbol)) continue;
    const data = [...valueLines(directives, unit.instructionSet), ...listConstantsUsedBy(directives, unit)];
    variables.push({ line: definition.line, listed: { name: symbol, file: definition.file, lines: [], data } });
  }
  return variables.sort((a, b) => a.line - b.line).map(({ listed }) => listed);
}
