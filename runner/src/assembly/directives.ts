export interface Place {
  file: string | undefined;
  line: number;
}

export interface Statement extends Place {
  text: string;
}

export interface Parsed {
  symbol: string;
  /** Instructions and labels. */
  statements: Statement[];
  /** Its first line record, which is usually where it was defined. */
  start: Place | undefined;
}

export interface Unit {
  functions: Parsed[];
  /** By label: the directives of a constant or a jump table. */
  data: Map<string, string[]>;
  /** By the number in `.file`. */
  paths: Map<number, string>;
}

const VALUES = /^\.(byte|value|short|word|long|int|quad|octa|zero|float|double|string|ascii|asciz|base64)$/;
const STRINGS = /^\.(file|string|ascii|asciz|base64)\b/;

/** The path in a `.file` directive, which is the last string before any checksum. */
function fileDirective(text: string): [number: number, path: string] | undefined {
  const [, number, first, second] = /^\.file\s+(\d+)\s+"([^"]*)"(?:\s+"([^"]*)")?/.exec(text) ?? [];
  if (number === undefined || first === undefined) return undefined;
  return [Number(number), second === undefined ? first : second.startsWith("/") ? second : `${first}/${second}`];
}

/** One spelling for all compilers: no comment, no quotes around symbols (gcc 16), and `[rdi+8]` for gcc's `8[rdi]`. */
export function tidy(raw: string): string {
  const text = raw.trim();
  if (STRINGS.test(text)) return text.replace(/\s+/, " ").replace(/^(.*")\s+#[^"]*$/, "$1");
  return text
    .replace(/#.*/, "")
    .replaceAll('"', "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(?<=[ [])(-?)(\d+)\[([^\]]+)\]/, (_, minus: string, offset: string, base: string) =>
      offset === "0" ? `[${base}]` : `[${base}${minus || "+"}${offset}]`,
    );
}

/** Reads gcc's or clang's assembly, less its debugging sections. */
export function parseUnit(assembly: string): Unit {
  const unit: Unit = { functions: [], data: new Map(), paths: new Map() };
  const declared = new Set<string>();
  const aliases: [string, string][] = [];
  let current: Parsed | undefined;
  let values: string[] | undefined;
  let place: Place = { file: undefined, line: 0 };
  let section = ".text";

  for (const raw of assembly.split("\n")) {
    const text = tidy(raw);
    if (text === "") continue;
    const [word = "", first = "", second = ""] = text.split(/[ ,]+/, 3);
    const inCode = section.startsWith(".text");
    if (word.endsWith(":")) {
      const label = word.slice(0, -1);
      if (declared.has(label)) unit.functions.push((current = { symbol: label, statements: [], start: undefined }));
      else if (inCode) current?.statements.push({ text: word, file: undefined, line: 0 });
      else if (section.startsWith(".rodata")) unit.data.set(label, (values = []));
      // Inline assembly may have an instruction after its label.
      if (inCode && text !== word) current?.statements.push({ text: text.slice(word.length + 1), ...place });
    } else if (word === ".file") {
      const file = fileDirective(text);
      if (file) unit.paths.set(...file);
    } else if (word === ".loc") {
      place = { file: unit.paths.get(Number(first)), line: /^\d+$/.test(second) ? Number(second) : 0 };
      if (current) current.start ??= place;
    } else if (word === ".type") {
      if (second === "@function") declared.add(first);
    } else if (word === ".size") {
      if (declared.has(first)) current = undefined;
    } else if (word === ".set") {
      aliases.push([first, second.replace(/\+0$/, "")]);
    } else if (word === ".section" || word === ".text" || word === ".data" || word === ".bss") {
      section = word === ".section" ? first : word;
      values = undefined;
    } else if (VALUES.test(word)) {
      values?.push(text);
    } else if (!word.startsWith(".") && inCode) {
      current?.statements.push({ text, ...place });
    }
  }
  for (const [alias, target] of aliases) {
    const same = unit.data.get(target);
    if (same) unit.data.set(alias, same);
  }
  return unit;
}
