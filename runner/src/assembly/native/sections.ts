// Follows the directives that say which section of the object file comes next.

export type SectionKind = "code" | "constants" | "variables" | "other";

const CONSTANT_SECTION = /^\.l?(rodata|data\.rel\.ro)/;
/** What the runtime and the debugger read, and a listing never shows. */
const METADATA_SECTION = /^\.(gcc_except_table|eh_frame|init_array|fini_array|note|debug)/;
const EXECUTABLE_FLAG = /^[a-zA-Z?]*x/;

function kindOf(name: string, flags: string): SectionKind {
  if (name.startsWith(".text") || EXECUTABLE_FLAG.test(flags)) return "code";
  if (CONSTANT_SECTION.test(name)) return "constants";
  return METADATA_SECTION.test(name) ? "other" : "variables";
}

export class SectionTracker {
  kind: SectionKind = "code";
  private previous: SectionKind = "code";
  private readonly stack: SectionKind[] = [];
  /** A section's flags need only be given the first time. */
  private readonly kindsByName = new Map<string, SectionKind>();

  /** Returns whether the directive was one that changes the section. */
  follow(directive: string, name: string, flags: string): boolean {
    const next = this.kindAfter(directive, name, flags);
    if (next === undefined) return false;
    this.previous = this.kind;
    this.kind = next;
    return true;
  }

  private kindAfter(directive: string, name: string, flags: string): SectionKind | undefined {
    switch (directive) {
      case ".text":
      case ".data":
      case ".bss":
        return kindOf(directive, "");
      case ".section":
        return this.kindOfNamed(name, flags);
      case ".pushsection":
        this.stack.push(this.kind);
        return this.kindOfNamed(name, flags);
      case ".popsection":
        return this.stack.pop() ?? this.kind;
      case ".previous":
        return this.previous;
      default:
        return undefined;
    }
  }

  private kindOfNamed(name: string, flags: string): SectionKind {
    const kind = this.kindsByName.get(name) ?? kindOf(name, flags);
    this.kindsByName.set(name, kind);
    return kind;
  }
}
