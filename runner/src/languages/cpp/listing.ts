import { hasInlineOperands, withTranslatedBlocks } from "../../assembly/inlineAssembly";
import { demangled, mangledIn, mangledNames, withPlainNames } from "../../assembly/names";
import { listNative } from "../../assembly/native";
import { clangRemarks, gccRemarks, worded } from "../../assembly/remarks";
import type { ListingOptions } from "../../protocol/jobs";
import type { ListedFunction } from "../../protocol/results";
import type { Build, Listing, Workshop } from "../language";
import { Stage } from "../stage";
import { compileUnits } from "./compiler";
import { withDemangler } from "./demangler";

/** An inline function is in every file that uses it. */
const distinct = (functions: ListedFunction[]): ListedFunction[] => [
  ...new Map(functions.map((each) => [`${each.file} ${each.name}`, each])).values(),
];

/** Gives gcc's Intel output the inline assembly that the program has. Operands need a second compile, for AT&T syntax. */
async function translateInlineAssembly(
  workshop: Workshop,
  stage: Stage,
  build: Build,
  intel: readonly string[],
): Promise<string[]> {
  const att = intel.some(hasInlineOperands)
    ? (await compileUnits(workshop, stage, build, "att")).made.map(String)
    : intel;
  // A true listing in the other syntax is better than a false one.
  return att.map((assembly, at) => withTranslatedBlocks(intel[at] ?? "", assembly) ?? assembly);
}

export function list(workshop: Workshop, build: Build, options: ListingOptions): Promise<Listing> {
  return withDemangler(workshop, build.toolchain, async (demangle) => {
    const stage = new Stage(workshop, "compile");
    const syntax = options.syntax ?? "intel";
    const compiled = await compileUnits(workshop, stage, build, syntax, options.remarks);
    const made = compiled.made.map(String);
    const needsTranslation = syntax === "intel" && build.toolchain.family === "gcc";
    const assemblies = needsTranslation ? await translateInlineAssembly(workshop, stage, build, made) : made;
    const sources = build.files.map(({ name }) => name);
    const units = assemblies.map((assembly) => listNative(assembly, build.files, options.library));
    const [own, library] = [
      distinct(units.flatMap((unit) => unit.own)),
      distinct(units.flatMap((unit) => unit.library)),
    ];
    const remarks = (build.toolchain.family === "gcc" ? gccRemarks : clangRemarks)(compiled.remarks, sources);
    const names = await demangle([
      ...mangledNames([...own, ...library]),
      ...remarks.flatMap(({ subject }) => mangledIn(subject)),
    ]);
    return {
      diagnostics: compiled.diagnostics,
      functions: demangled(own, names),
      ...(options.library && { libraryFunctions: demangled(library, names) }),
      ...(options.remarks && {
        remarks: worded(remarks.map((each) => ({ ...each, subject: withPlainNames(each.subject, names) }))),
      }),
    };
  });
}
