// Translates inline assembly for gcc's listings in Intel syntax.
//
// gcc copies an `asm` statement's text unread, and fills in its operands in the syntax of the listing. Inline assembly
// is nearly always written in AT&T syntax, so the result has Intel's operands in AT&T's order, which is false. The true
// text comes from a second compile, for AT&T syntax.
import type { AssemblerSyntax } from "../instructionSet";
import { isDirective, isLabel } from "../lineKinds";
import { blocksIn, rewriteBlocks } from "./inlineAssembly";

const NEVER_HAS_OPERANDS = /^\.(globl|p2align|(push)?section)\b/;

/** Whether the compiler may have filled in an operand. If it has not, the second compile can be saved. */
export function hasInlineOperands(assembly: string, assembler: AssemblerSyntax): boolean {
  const statements = blocksIn(assembly, assembler).flat();
  return statements.some((text) => text.includes(" ") && !NEVER_HAS_OPERANDS.test(text));
}

/** Translates statements in order, since a directive can change how the later ones are read. */
class Translator {
  private readonly macros = new Set<string>();
  private isAlreadyIntel = false;

  constructor(private readonly assembler: AssemblerSyntax) {}

  /** Undefined for a directive that chooses the syntax, as all of the result is in Intel's. */
  translate(text: string): string | undefined {
    const [word = "", name = ""] = text.split(/[ ,]+/);
    if (word === ".intel_syntax" || word === ".att_syntax") {
      this.isAlreadyIntel = word === ".intel_syntax";
      return undefined;
    }
    if (word === ".macro") this.macros.add(name);
    const isAssignment = /^\S+ ?=/.test(text);
    // A macro's arguments, and the lines that use them, mean nothing until the assembler has put them together.
    const isMacroText = this.macros.has(word) || text.includes("\\");
    if (isLabel(text) || isDirective(text) || isAssignment || isMacroText) return text;
    // The registers that the compiler filled in still have AT&T's `%`.
    if (this.isAlreadyIntel) return text.replace(/%(?=[a-z])/g, "");
    return this.assembler.toIntelSyntax?.(text) ?? text;
  }
}

/** The Intel output, with a translation of each block of the AT&T output. Undefined if their blocks do not pair up. */
export function withTranslatedBlocks(intel: string, att: string, assembler: AssemblerSyntax): string | undefined {
  const attBlocks = blocksIn(att, assembler);
  if (attBlocks.length !== blocksIn(intel, assembler).length) return undefined;
  const translator = new Translator(assembler);
  return rewriteBlocks(intel, assembler, () => {
    const statements = attBlocks.shift() ?? [];
    return statements.flatMap((text) => translator.translate(text) ?? []);
  });
}
