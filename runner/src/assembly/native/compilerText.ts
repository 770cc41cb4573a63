// Reads all that a C++ compiler wrote for one listing. It is one pure call, so that another process can make it.
import type { SourceFile } from "../../protocol/jobs";
import type { ListedFunction } from "../../protocol/results";
import { hasInlineOperands, withTranslatedBlocks } from "./inlineAssembly";
import { mangledIn, mangledUses } from "../symbols/mangling";
import { listNative } from "./listing";
import { clangRemarks, gccRemarks, type RawRemark } from "./remarks";

export interface CompilerText {
  /** Each source's assembly. */
  assemblies: Uint8Array[];
  /** The same in AT&T syntax, once a reading has asked for that. */
  att?: Uint8Array[];
  remarks: string;
  files: SourceFile[];
  isGcc: boolean;
  syntax: "intel" | "att";
  withLibrary: boolean;
  /** How long the listing may be, as JSON. */
  mostCharacters: number;
}

export interface Functions {
  own: ListedFunction[];
  library: ListedFunction[];
  remarks: RawRemark[];
  /** Every use of a mangled name. */
  mangled: string[];
}

export type Reading = Functions | "needs-att" | "too-large";

const decoded = (assemblies: Uint8Array[]): string[] => assemblies.map((bytes) => new TextDecoder().decode(bytes));

/** An inline function is in every file that uses it. */
const distinct = (functions: ListedFunction[]): ListedFunction[] => [
  ...new Map(functions.map((each) => [`${each.file} ${each.name}`, each])).values(),
];

/** Gives gcc's Intel output the inline assembly that the program has. Operands need a second compile, for AT&T syntax. */
function translated({ assemblies, att, isGcc, syntax }: CompilerText): string[] | "needs-att" {
  const made = decoded(assemblies);
  if (!isGcc || syntax === "att") return made;
  if (!att && made.some(hasInlineOperands)) return "needs-att";
  // A true listing in the other syntax is better than a false one.
  return (att ? decoded(att) : made).map((assembly, at) => withTranslatedBlocks(made[at] ?? "", assembly) ?? assembly);
}

export function readCompilerText(text: CompilerText): Reading {
  const assemblies = translated(text);
  if (assemblies === "needs-att") return assemblies;
  const units = assemblies.map((assembly) => listNative(assembly, text.files, text.withLibrary));
  const own = distinct(units.flatMap((unit) => unit.own));
  const library = distinct(units.flatMap((unit) => unit.library));
  const sources = text.files.map(({ name }) => name);
  const remarks = (text.isGcc ? gccRemarks : clangRemarks)(text.remarks, sources);
  if (JSON.stringify([own, library, remarks]).length > text.mostCharacters) return "too-large";
  const mangled = [...mangledUses([...own, ...library]), ...remarks.flatMap(({ subject }) => mangledIn(subject))];
  return { own, library, remarks, mangled };
}
