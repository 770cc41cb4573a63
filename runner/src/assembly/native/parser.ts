/** Reads gcc's or clang's assembly into functions, data and aliases. */
import { BLOCK_END, BLOCK_START, withPlainBlocks } from "./inlineAssembly";
import { isLabel } from "../lineKinds";
import { Sections } from "./sections";
import { isValue } from "../data/values";

export interface Place {
  file: string | undefined;
  line: number;
}

export interface Statement extends Place {
  text: string;
  /** Whether it comes from an `asm` statement. */
  inline?: boolean;
}

export interface Parsed {
  symbol: string;
  /** Instructions and labels, and the directives of inline assembly. */
  statements: Statement[];
  /** Its first line record, which is usually where it was defined. */
  start: Place | undefined;
  /** Whether it was written as an `asm` statement outside any function. */
  topLevel?: boolean;
  /** The function whose code it shares. */
  aliasOf?: string;
}

/** A constant, a jump table or a variable. */
export interface Datum {
  directives: string[];
  writable: boolean;
}

export interface Alias {
  target: string;
  offset: number;
}

export interface Unit {
  functions: Parsed[];
  /** By label. */
  data: Map<string, Datum>;
  /** By the symbol that is another name for something. */
  aliases: Map<string, Alias>;
  /** By the number in `.file`. */
  paths: Map<number, string>;
}

/** What holds the top-level assembly that comes before any label, such as a macro. */
const UNNAMED = "top-level asm";
const NOWHERE: Place = { file: undefined, line: 0 };
const ALIAS = /^(?:\.(?:set|equ) ([^ ,]+) ?,|([^ ]+) =) ?([^ +]+) ?(?:\+ ?(\d+))?$/;
const DECLARATION = /^\.(globa?l|weak|hidden|protected|local|type|size|ident|(intel|att)_syntax)$/;
const STRINGS = /^\.(file|string|ascii|asciz|base64)\b/;

/** The path in a `.file` directive, which is the last string before any checksum. */
function fileDirective(text: string): [number: number, path: string] | undefined {
  const [, number, first, second] = /^\.file\s+(\d+)\s+"([^"]*)"(?:\s+"([^"]*)")?/.exec(text) ?? [];
  if (number === undefined || first === undefined) return undefined;
  return [Number(number), second === undefined ? first : second.startsWith("/") ? second : `${first}/${second}`];
}

/** One spelling for all compilers: no comment, no quotes around symbols (gcc 16), and `[rdi+8]` for gcc's `8[rdi]`. */
export function normaliseLine(raw: string): string {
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

class UnitReader {
  readonly unit: Unit = { functions: [], data: new Map(), aliases: new Map(), paths: new Map() };
  private readonly sections = new Sections();
  private readonly functionSymbols = new Set<string>();
  private readonly globalSymbols = new Set<string>();
  private current: Parsed | undefined;
  private datum: Datum | undefined;
  private place = NOWHERE;
  private inline = false;

  read(raw: string): void {
    if (raw === BLOCK_START || raw === BLOCK_END) {
      this.inline = raw === BLOCK_START;
      if (this.current?.topLevel) this.current = undefined;
      return;
    }
    const text = normaliseLine(raw);
    const [word = "", first = "", second = ""] = text.split(/[ ,]+/, 3);
    if (text === "" || word.startsWith(".cfi_") || this.readPlace(text, word, first, second)) return;

    const changedSection = this.sections.follow(word, first, second);
    if (changedSection) this.datum = undefined;
    if (this.inline && this.current && !this.current.topLevel) this.add(text);
    else if (isLabel(text)) this.readLabel(text.slice(0, -1));
    else if (DECLARATION.test(word)) this.readDeclaration(word, first, second);
    else if (!changedSection) this.readContent(text, word, first, second);
  }

  private readPlace(text: string, word: string, first: string, second: string): boolean {
    if (word === ".file") {
      const file = fileDirective(text);
      if (file) this.unit.paths.set(...file);
    } else if (word === ".loc") {
      this.place = { file: this.unit.paths.get(Number(first)), line: /^\d+$/.test(second) ? Number(second) : 0 };
      if (this.current) this.current.start ??= this.place;
    }
    return word === ".file" || word === ".loc";
  }

  private readDeclaration(word: string, symbol: string, type: string): void {
    if (word === ".type" && /^[@%]function$/.test(type)) this.functionSymbols.add(symbol);
    if (word === ".globl" || word === ".global") this.globalSymbols.add(symbol);
    if (word === ".size" && this.functionSymbols.has(symbol)) this.current = undefined;
  }

  private readLabel(label: string): void {
    const { kind } = this.sections;
    if (kind === "code") {
      if (this.startsFunction(label)) this.startFunction(label);
      else this.add(`${label}:`);
    } else if (kind !== "other") {
      this.datum = { directives: [], writable: kind === "variables" };
      this.unit.data.set(label, this.datum);
    }
  }

  /** Handwritten assembly often does not say that a label is a function. */
  private startsFunction(label: string): boolean {
    if (this.functionSymbols.has(label)) return true;
    if (!this.inline || /^(\.L|\d)|\\/.test(label)) return false;
    return this.globalSymbols.has(label) || this.current === undefined || this.current.symbol === UNNAMED;
  }

  private startFunction(symbol: string): void {
    // A cold part carries on from the line record before it. Any other function has its own, or none.
    if (!/\.cold(\.\d+)?$/.test(symbol)) this.place = NOWHERE;
    this.current = { symbol, statements: [], start: undefined, topLevel: this.inline };
    this.unit.functions.push(this.current);
  }

  private readContent(text: string, word: string, first: string, second: string): void {
    const [, set, assigned, target, offset = "0"] = ALIAS.exec(text) ?? [];
    if (target !== undefined && !/^[\d-]/.test(target)) {
      this.unit.aliases.set(set ?? assigned ?? "", { target, offset: Number(offset) });
    } else if (word === ".comm" || word === ".lcomm") {
      this.unit.data.set(first, { directives: [`.zero ${second}`], writable: true });
    } else if (this.sections.kind !== "code") {
      if (isValue(text)) this.datum?.directives.push(text);
    } else if (!word.startsWith(".") || isValue(text) || (this.inline && !/^\.\w*align$/.test(word))) {
      if (this.inline && !this.current) this.startFunction(UNNAMED);
      this.add(text);
    }
  }

  private add(text: string): void {
    const place = isLabel(text) ? NOWHERE : this.place;
    this.current?.statements.push({ text, ...place, inline: this.inline });
  }
}

/** Reads gcc's or clang's assembly, less its debugging sections. */
export function parseUnit(assembly: string): Unit {
  const reader = new UnitReader();
  for (const line of withPlainBlocks(assembly).split("\n")) reader.read(line);
  return reader.unit;
}
