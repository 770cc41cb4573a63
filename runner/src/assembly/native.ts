import type { ListedFunction, ListingLine } from "../protocol/results";

const LOCAL_LABEL = /\.L[\w.$]+/g;
const MANGLED = /\b_Z[\w$]+(?:\.[a-z_]+(?:\.\d+)?|\.\d+)*/g;
const GENERATED = /^_GLOBAL__|__static_initialization_and_destruction|^__cxx_global_var_init|^__tls_init|^__clang_/;
const LIBRARY = /^_ZZ?N?K?(S[tabsiod]|9__gnu_cxx|9benchmark)/;
/** A benchmark that is a lambda is inlined into a function of a library's, which then stands for it. */
const TAKES_STATE = /9benchmark(5State|8internal15LambdaBenchmark)/;

interface Parsed {
  symbol: string;
  /** The place of its first line record, which is where it was defined. */
  file: string | undefined;
  line: number;
  lines: { text: string; file: string | undefined; line: number }[];
}

/** The path in a `.file` directive, which is the last string before any checksum. */
function fileDirective(text: string): [number: string, path: string] | undefined {
  const [, number, first, second] = /^\.file\s+(\d+)\s+"([^"]*)"(?:\s+"([^"]*)")?/.exec(text) ?? [];
  if (number === undefined || first === undefined) return undefined;
  return [number, second === undefined ? first : second.startsWith("/") ? second : `${first}/${second}`];
}

/** One spelling for all compilers: no comment, no quotes around symbols (gcc 16), and `[rdi+8]` for gcc's `8[rdi]`. */
function tidy(raw: string): string {
  const text = raw.trim();
  if (/^\.(file|string|ascii|asciz)\b/.test(text)) return text;
  return text
    .replace(/\s*#.*/, "")
    .replaceAll('"', "")
    .replace(/(?<=\s)(-?)(\d+)\[([^\]]+)\]/, (_, minus: string, offset: string, base: string) =>
      offset === "0" ? `[${base}]` : `[${base}${minus || "+"}${offset}]`,
    );
}

function parse(assembly: string): { functions: Parsed[]; tableTargets: Set<string> } {
  const paths = new Map<string, string>();
  const declared = new Set<string>();
  const functions: Parsed[] = [];
  const tableTargets = new Set<string>();
  let current: Parsed | undefined;
  let place = { file: undefined as string | undefined, line: 0 };
  let section = ".text";

  for (const raw of assembly.split("\n")) {
    const text = tidy(raw);
    if (text === "") continue;
    const [word = "", first = "", second = ""] = text.split(/[\s,]+/, 3);
    const inCode = section.startsWith(".text");
    if (word.endsWith(":")) {
      const label = word.slice(0, -1);
      if (declared.has(label)) functions.push((current = { symbol: label, file: undefined, line: 0, lines: [] }));
      else if (inCode) current?.lines.push({ text: text.replace(/\s+/g, " "), file: undefined, line: 0 });
    } else if (word === ".file") {
      const file = fileDirective(text);
      if (file) paths.set(...file);
    } else if (word === ".loc") {
      place = { file: paths.get(first), line: Number(second) };
      if (current && current.file === undefined) Object.assign(current, place);
    } else if (word === ".type") {
      if (second === "@function") declared.add(first);
    } else if (word === ".size") {
      if (declared.has(first)) current = undefined;
    } else if (word === ".section" || word === ".text" || word === ".data" || word === ".bss") {
      section = word === ".section" ? first : word;
    } else if (word === ".long" || word === ".quad") {
      if (section.startsWith(".rodata")) for (const [label] of text.matchAll(LOCAL_LABEL)) tableTargets.add(label);
    } else if (!word.startsWith(".") && inCode) {
      current?.lines.push({ text: text.replace(/\s+/g, " "), ...place });
    }
  }
  return { functions, tableTargets };
}

/**
 * The functions that the given source files define, in source order, from gcc's or clang's assembly with line records. Directives and
 * the labels that nothing jumps to are left out. Names are still mangled.
 */
export function listNative(assembly: string, sources: readonly string[]): ListedFunction[] {
  const { functions, tableTargets } = parse(assembly);
  const sourceOf = (path: string | undefined): string | undefined =>
    sources.find((name) => path?.replace(/^(\/src\/)?(\.\/)*/, "") === name);
  const bySymbol = new Map(functions.map((each) => [each.symbol, each]));
  const own = functions.flatMap((each) => {
    // A cold part starts wherever its first instruction came from, so its parent says whose it is.
    const parent = bySymbol.get(each.symbol.replace(/\.cold(\.\d+)?$/, "")) ?? each;
    // With clang, a function that needs no frame may also start in code from a header.
    const eligible = TAKES_STATE.test(each.symbol) || !LIBRARY.test(each.symbol);
    const inlined = eligible ? parent.lines.find(({ file }) => sourceOf(file)) : undefined;
    const start = sourceOf(parent.file) ? parent : inlined;
    const file = sourceOf(start?.file);
    return !start || file === undefined || GENERATED.test(each.symbol) ? [] : [{ ...each, file, line: start.line }];
  });
  own.sort((a, b) => sources.indexOf(a.file) - sources.indexOf(b.file) || a.line - b.line);
  const live = new Set(tableTargets);
  for (const { text } of own.flatMap(({ lines }) => lines)) {
    if (!isLabel(text)) for (const [label] of text.matchAll(LOCAL_LABEL)) live.add(label);
  }
  return own.map(({ symbol, file, lines }) => ({
    name: symbol,
    file,
    lines: lines
      .filter(({ text }) => !(isLabel(text) && text.startsWith(".L")) || live.has(text.slice(0, -1)))
      .map((each): ListingLine => ({
        text: each.text,
        sourceLine: sourceOf(each.file) === file && each.line > 0 ? each.line : null,
      })),
  }));
}

export function isLabel(text: string): boolean {
  return text.endsWith(":");
}

export function mangledNames(functions: readonly ListedFunction[]): string[] {
  const texts = functions.flatMap(({ name, lines }) => [name, ...lines.map(({ text }) => text)]);
  return [...new Set(texts.flatMap((text) => text.match(MANGLED) ?? []))];
}

export function demangled(functions: readonly ListedFunction[], names: ReadonlyMap<string, string>): ListedFunction[] {
  const plain = (text: string): string => text.replace(MANGLED, (name) => names.get(name) ?? name);
  return functions.map(({ name, file, lines }) => ({
    name: plain(name),
    file,
    lines: lines.map(({ text, sourceLine }) => ({ text: plain(text), sourceLine })),
  }));
}
