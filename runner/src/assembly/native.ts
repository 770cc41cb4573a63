import type { ListedFunction, ListingLine } from "../protocol/results";
import { constantLines } from "./constants";
import { type Parsed, parseUnit, type Place, type Unit } from "./directives";
import { fillGaps } from "./gaps";
import { inlinedCalls } from "./inlining";
import { isLabel } from "./instruction";

const NAME = /[.\w$]+/g;
const GENERATED = /^_GLOBAL__|__static_initialization_and_destruction|^__cxx_global_var_init|^__tls_init|^__clang_/;
const LIBRARY = /^_ZZ?N?K?(S[tabsiod]|9__gnu_cxx|9benchmark)/;
/** A benchmark that is a lambda is inlined into a function of a library's, which then stands for it. */
const TAKES_STATE = /9benchmark(5State|8internal15LambdaBenchmark)/;
const CLONE = /\.(cold|part|isra|constprop|specialized)(\.\d+)?$/;

type SourceOf = (path: string | undefined) => string | undefined;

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
      const [start, end] = [labels.get(from), labels.get(to)];
      const statements = start?.owner.statements.slice(start.at, end?.owner === start.owner ? end.at : undefined) ?? [];
      for (const statement of statements)
        if (!sourceOf(statement.file) || statement.line === 0) callers.set(statement, caller);
    }
  }
  for (const [statement, caller] of callers) Object.assign(statement, caller);
}

function dataOf(texts: string[], { data }: Unit): ListingLine[] {
  const users = new Map<string, string[]>();
  for (const text of texts) {
    for (const name of text.match(NAME) ?? []) {
      const label = name.replace(/^\$/, "");
      if (data.has(label)) users.set(label, [...(users.get(label) ?? []), text]);
    }
  }
  return [...users].flatMap(([label, own]) => constantLines(label, data.get(label) ?? [], own));
}

/**
 * The functions in gcc's or clang's assembly: those that the given sources define, in source order, and the rest.
 * Directives and the labels that nothing jumps to are left out. Names are still mangled.
 */
export function listNative(
  assembly: string,
  sources: readonly string[],
  withLibrary = false,
): Record<"own" | "library", ListedFunction[]> {
  const debugAt = assembly.search(/^\s*\.section\s+\.debug_/m);
  const unit = parseUnit(debugAt < 0 ? assembly : assembly.slice(0, debugAt));
  const known = new Map(
    [...unit.paths.values()].map((path) => [
      path,
      sources.find((name) => path.replace(/^(\/src\/)?(\.\/)*/, "") === name),
    ]),
  );
  const sourceOf: SourceOf = (path) => known.get(path ?? "");
  if (debugAt >= 0) placeInlined(unit, assembly.slice(debugAt), sourceOf);

  const bySymbol = new Map(unit.functions.map((each) => [each.symbol, each]));
  const rootOf = (each: Parsed): Parsed => {
    let root = each;
    for (let symbol = each.symbol; CLONE.test(symbol);)
      root = bySymbol.get((symbol = symbol.replace(CLONE, ""))) ?? root;
    return root;
  };
  const definitionOf = ({ symbol, start, statements }: Parsed): Place | undefined => {
    if (GENERATED.test(symbol)) return undefined;
    if (sourceOf(start?.file)) return start;
    // With clang, a function that needs no frame may also start in code from a header.
    return TAKES_STATE.test(symbol) || !LIBRARY.test(symbol)
      ? statements.find(({ file }) => sourceOf(file))
      : undefined;
  };
  const all = unit.functions.map((each) => ({ each, root: rootOf(each), definition: definitionOf(rootOf(each)) }));
  const shown = all.filter(({ definition }) => definition ?? withLibrary);
  const instructionsOf = ({ statements }: Parsed): string[] =>
    statements.map(({ text }) => text).filter((text) => !isLabel(text));
  const data = new Map(shown.map(({ each }) => [each, dataOf(instructionsOf(each), unit)]));
  const referring = shown.flatMap(({ each }) => instructionsOf(each));
  const tables = referring
    .flatMap((text) => text.match(/\.L[\w.$]+/g) ?? [])
    .flatMap((label) => unit.data.get(label) ?? []);
  const live = new Set([...referring, ...tables].flatMap((text) => text.match(/\.L[\w.$]+/g) ?? []));

  const listed = ({ each, root, definition }: (typeof all)[number]): ListedFunction => {
    const file = sourceOf(definition?.file) ?? root.start?.file?.replace(/.*\//, "") ?? "";
    const lines = each.statements
      .filter(({ text }) => !(isLabel(text) && text.startsWith(".L")) || live.has(text.slice(0, -1)))
      .map(({ text, file: path, line }): ListingLine => {
        const source = line > 0 && !isLabel(text) ? sourceOf(path) : undefined;
        return { text, sourceLine: source ? line : null, ...(source && source !== file && { sourceFile: source }) };
      });
    if (definition) fillGaps(lines);
    const own = data.get(each) ?? [];
    return {
      name: each.symbol,
      file,
      lines,
      ...(root !== each && { parent: root.symbol }),
      ...(own.length > 0 && { data: own }),
    };
  };
  const order = ({ definition }: (typeof all)[number]): number =>
    sources.indexOf(sourceOf(definition?.file) ?? "") * 1e7 + (definition?.line ?? 0);
  return {
    own: shown
      .filter(({ definition }) => definition)
      .sort((a, b) => order(a) - order(b))
      .map(listed),
    library: shown.filter(({ definition }) => !definition).map(listed),
  };
}
