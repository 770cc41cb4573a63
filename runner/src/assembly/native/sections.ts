/** Follows the directives that say which section of the object file comes next. */

export type SectionKind = "code" | "constants" | "variables" | "other";

function kindOf(name: string, flags: string): SectionKind {
  if (name.startsWith(".text") || /^[a-zA-Z?]*x/.test(flags)) return "code";
  if (/^\.l?(rodata|data\.rel\.ro)/.test(name)) return "constants";
  return /^\.(gcc_except_table|eh_frame|init_array|fini_array|note|debug)/.test(name) ? "other" : "variables";
}

export class Sections {
  kind: SectionKind = "code";
  private previous: SectionKind = "code";
  private readonly pushed: SectionKind[] = [];
  /** A section's flags need only be given the first time. */
  private readonly known = new Map<string, SectionKind>();

  /** Whether the directive was one that changes the section. */
  follow(word: string, name: string, flags: string): boolean {
    const next = this.next(word, name, flags);
    if (next === undefined) return false;
    this.previous = this.kind;
    this.kind = next;
    return true;
  }

  private next(word: string, name: string, flags: string): SectionKind | undefined {
    if (word === ".text" || word === ".data" || word === ".bss") return kindOf(word, "");
    if (word === ".previous") return this.previous;
    if (word === ".popsection") return this.pushed.pop() ?? this.kind;
    if (word === ".pushsection") this.pushed.push(this.kind);
    else if (word !== ".section") return undefined;
    if (!this.known.has(name)) this.known.set(name, kindOf(name, flags));
    return this.known.get(name);
  }
}
