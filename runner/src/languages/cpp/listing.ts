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

export function list(workshop: Workshop, build: Build, options: ListingOptions): Promise<Listing> {
  return withDemangler(workshop, build.toolchain, async (demangle) => {
    const stage = new Stage(workshop, "compile");
    const compiled = await compileUnits(workshop, stage, build, options.syntax ?? "intel", options.remarks);
    const sources = build.files.map(({ name }) => name);
    const units = compiled.made.map((assembly) => listNative(assembly.toString(), sources, options.library));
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
