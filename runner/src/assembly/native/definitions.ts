/** Finds where the learner's files define a symbol by its name, for those symbols that have no line records. */
import type { SourceFile } from "../../protocol/jobs";
import { identifiersIn } from "../symbols/mangling";

export interface Definition {
  /** The name of one of the job's files. */
  file: string;
  line: number;
}

/** In the namespace of the standard library, Google Benchmark, Abseil, Boost or `hotpath.h`. */
export function isFromLibrary(symbol: string): boolean {
  return /^_ZZ*N?K?(S[tabsiod]|9__gnu_cxx|9benchmark|4absl|5boost|7hotpath)/.test(symbol);
}

/** Virtual tables, guard variables and the like, and the labels that compilers make up. */
const COMPILERS_OWN = /^(_Z[TG]|\.L|DW\.ref)/;
const WORD = /\\[nt]|\/\/.*|[\w$\u0080-\uffff]+/g;

export class NameIndex {
  /** Where each word is first written. */
  private readonly mentions = new Map<string, Definition>();
  /** Where it is first followed by what a function's definition has, or a label. */
  private readonly bodies = new Map<string, Definition>();

  constructor(files: readonly SourceFile[]) {
    for (const { name, content } of files) {
      content.split("\n").forEach((text, at) => {
        for (const { 0: word, index } of text.matchAll(WORD)) {
          const place = { file: name, line: at + 1 };
          if (!this.mentions.has(word)) this.mentions.set(word, place);
          const after = text.slice(index + word.length, index + word.length + 200);
          if (!this.bodies.has(word) && /^(:(?!:)|\s*\([^;{]*(\{|$))/.test(after)) this.bodies.set(word, place);
        }
      });
    }
  }

  variable(symbol: string): Definition | undefined {
    return this.mentions.get(this.nameOf(symbol) ?? "");
  }

  function(symbol: string): Definition | undefined {
    const name = this.nameOf(symbol) ?? "";
    return this.bodies.get(name) ?? this.mentions.get(name);
  }

  /** The symbol's own identifier, if the files also have those of the namespace, class or function around it. */
  private nameOf(symbol: string): string | undefined {
    if (isFromLibrary(symbol) || COMPILERS_OWN.test(symbol)) return undefined;
    const identifiers = identifiersIn(symbol).filter((each) => !each.startsWith("_GLOBAL__N"));
    return identifiers.every((each) => this.mentions.has(each)) ? identifiers.at(-1) : undefined;
  }
}
