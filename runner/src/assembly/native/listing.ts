/** Makes a listing from gcc's or clang's assembly: chooses the learner's functions, and gives their lines a source. */
import type { SourceFile } from "../../protocol/jobs";
import type { ListedFunction, ListingLine } from "../../protocol/results";
import { aliasedFunctions } from "./aliases";
import { constantsUsedBy, linesOfConstants } from "./usedConstants";
import { type Definition, isFromLibrary, NameIndex } from "./definitions";
import { type Parsed, parseUnit, type Place, type Statement, type Unit } from "./parser";
import { fillGaps } from "../missingSourceLines";
import { inlinedCalls } from "./inlinedCalls";
import { isLabel } from "../lineKinds";
import { GENERATED_LABEL } from "../labels";
import { listVariables } from "./variables";

const INITIALISER = /^_GLOBAL__|__static_initialization_and_destruction|^__cxx_global_var_init|^__tls_init/;
/** A benchmark that is a lambda is inlined into a function of a library's, which then stands for it. */
const TAKES_STATE = /9benchmark(5State|8internal15LambdaBenchmark)/;
const CLONE = /\.(cold|part|isra|constprop|specialized)(\.\d+)?$/;

type SourceOf = (path: string | undefined) => string | undefined;

/** A function with its cold parts and clones. */
interface Family {
  root: Parsed;
  members: Parsed[];
  /** Undefined if it has none of the learner's code. */
  definition: Definition | undefined;
  /** Whether it is a library's function that some of the learner's code was inlined into. */
  fromLibrary: boolean;
}

/** Moves each instruction of inlined library code to the line of the learner's that called it. */
function placeInlined({ functions, paths }: Unit, debug: string, sourceOf: SourceOf): void {
  const labels = new Map<string, { owner: Parsed; at: number }>();
  for (const owner of functions) {
    owner.statements.forEach(({ text }, at) => isLabel(text) && labels.set(text.slice(0, -1), { owner, at }));
  }
  const callers = new Map<Place, Place>();
  for (const { file, line, spans } of inlinedCalls(debug)) {
    const caller = { file: paths.get(file), line };
    if (!sourceOf(caller.file) || !(line > 0)) continue;
    for (const [from, to] of spans) {
      const start = labels.get(from);
      const end = labels.get(to);
      const statements = start?.owner.statements.slice(start.at, end?.owner === start.owner ? end.at : undefined) ?? [];
      for (const statement of statements)
        if (!sourceOf(statement.file) || statement.line === 0) callers.set(statement, caller);
    }
  }
  for (const [statement, caller] of callers) Object.assign(statement, caller);
}

/** By each family's root. */
function familiesOf(functions: readonly Parsed[]): Map<Parsed, Parsed[]> {
  const bySymbol = new Map(functions.map((each) => [each.symbol, each]));
  const families = new Map<Parsed, Parsed[]>();
  for (const each of functions) {
    let root = each;
    for (let symbol = each.symbol; CLONE.test(symbol);) {
      symbol = symbol.replace(CLONE, "");
      root = bySymbol.get(symbol) ?? root;
    }
    families.set(root, [...(families.get(root) ?? []), each]);
  }
  return families;
}

function instructionsOf({ statements }: Parsed): string[] {
  return statements.map(({ text }) => text).filter((text) => !isLabel(text));
}

class NativeListing {
  private readonly names: NameIndex;
  private readonly sources: string[];
  private readonly sourcesByPath: Map<string, string | undefined>;

  constructor(
    private readonly unit: Unit,
    files: readonly SourceFile[],
  ) {
    this.names = new NameIndex(files);
    this.sources = files.map(({ name }) => name);
    const sourceAt = (path: string): string | undefined =>
      this.sources.find((name) => path.replace(/^(\/src\/)?(\.\/)*/, "") === name);
    this.sourcesByPath = new Map([...unit.paths.values()].map((path) => [path, sourceAt(path)]));
  }

  readonly sourceOf: SourceOf = (path) => this.sourcesByPath.get(path ?? "");

  list(withLibrary: boolean): Record<"own" | "library", ListedFunction[]> {
    const functions = [...this.unit.functions, ...aliasedFunctions(this.unit)];
    const families = [...familiesOf(functions)].map(([root, members]) => this.familyOf(root, members));
    const withOwnCode = families.filter(({ definition }) => definition).sort((a, b) => this.compare(a, b));
    const written = withOwnCode.filter(({ root }) => !INITIALISER.test(root.symbol));
    const read = constantsUsedBy(written.flatMap(({ members }) => members).flatMap(instructionsOf), this.unit);
    const variables = listVariables(this.unit, this.names, new Set(read.keys()));
    // Initialisers mostly register benchmarks, but in a file of variables they are all the code there is.
    const own = written.length === 0 && variables.length > 0 ? withOwnCode : written;
    const library = withLibrary ? families.filter((family) => !own.includes(family)) : [];
    return {
      own: [...own.flatMap((family) => this.listFamily(family)), ...variables],
      library: library.flatMap((family) => this.listFamily(family)),
    };
  }

  private familyOf(root: Parsed, members: Parsed[]): Family {
    const { symbol, start } = root;
    const family = { root, members, fromLibrary: false };
    if (root.topLevel) {
      return { ...family, definition: this.names.function(symbol) ?? { file: this.sources[0] ?? "", line: 0 } };
    }
    if (symbol.startsWith("__clang_")) return { ...family, definition: undefined };
    // With clang, a function that needs no frame may start in code from a header.
    const places = [start, ...members.flatMap(({ statements }) => statements)];
    const first = places.find((place) => this.sourceOf(place?.file));
    if (!first) return { ...family, definition: start ? undefined : this.names.function(symbol) };
    const definition = { file: this.sourceOf(first.file) ?? "", line: first.line };
    return { ...family, definition, fromLibrary: isFromLibrary(symbol) && !TAKES_STATE.test(symbol) };
  }

  /** Source order, with the libraries' functions last. */
  private compare(a: Family, b: Family): number {
    const fileOf = ({ definition }: Family): number => this.sources.indexOf(definition?.file ?? "");
    const lineOf = ({ definition }: Family): number => definition?.line ?? 0;
    return Number(a.fromLibrary) - Number(b.fromLibrary) || fileOf(a) - fileOf(b) || lineOf(a) - lineOf(b);
  }

  private listFamily(family: Family): ListedFunction[] {
    const { root, members, definition, fromLibrary } = family;
    const file = definition?.file ?? root.start?.file?.replace(/.*\//, "") ?? "";
    const tables = members.map((each) => linesOfConstants(constantsUsedBy(instructionsOf(each), this.unit), this.unit));
    const referring = [...members.flatMap(instructionsOf), ...tables.flat().map(({ text }) => text)];
    const live = new Set(referring.flatMap((text) => text.match(GENERATED_LABEL) ?? []));
    const isShown = ({ text, inline }: Statement): boolean =>
      Boolean(inline) || !isLabel(text) || !text.startsWith(".L") || live.has(text.slice(0, -1));
    return members.map((each, at) => {
      const lines = this.linesOf(each.statements.filter(isShown), family, file);
      if (each.aliasOf && lines[0]) lines[0].comment = `shares its code with ${each.aliasOf}`;
      const data = tables[at] ?? [];
      return {
        name: each.symbol,
        file,
        lines,
        ...(root !== each && { parent: root.symbol }),
        ...(data.length > 0 && { data }),
        ...(fromLibrary && { fromLibrary }),
      };
    });
  }

  private linesOf(
    statements: readonly Statement[],
    { root, definition, fromLibrary }: Family,
    file: string,
  ): ListingLine[] {
    const lines = statements.map(({ text, file: path, line }): ListingLine => {
      const source = line > 0 ? this.sourceOf(path) : undefined;
      return { text, sourceLine: source ? line : null, ...(source && source !== file && { sourceFile: source }) };
    });
    if (!definition || root.topLevel) return lines;
    // Only the function's name places it when it has no line records, as when gcc found it to be a copy of another.
    if (!root.start) return lines.map(({ text }) => ({ text, sourceLine: isLabel(text) ? null : definition.line }));
    // A library's own instructions were called by no line of the learner's, so they take no neighbour's.
    const isLibraryCode = (statement: Statement | undefined): boolean =>
      fromLibrary && statement !== undefined && statement.line > 0 && !this.sourceOf(statement.file);
    fillGaps(lines);
    return lines.map((line, at) => (isLibraryCode(statements[at]) ? { text: line.text, sourceLine: null } : line));
  }
}

/**
 * The functions that have code from the given files, then the files' variables, and if asked for, the other functions.
 * The compiler's directives, and the labels that nothing jumps to, are left out. Names are still mangled.
 */
export function listNative(
  assembly: string,
  files: readonly SourceFile[],
  withLibrary = false,
): Record<"own" | "library", ListedFunction[]> {
  const debugAt = assembly.search(/^\s*\.section\s+\.debug_(?!gdb)/m);
  const unit = parseUnit(debugAt < 0 ? assembly : assembly.slice(0, debugAt));
  const listing = new NativeListing(unit, files);
  if (debugAt >= 0) placeInlined(unit, assembly.slice(debugAt), listing.sourceOf);
  return listing.list(withLibrary);
}
