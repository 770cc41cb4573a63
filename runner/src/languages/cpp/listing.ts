// Lists a C++ build's assembly, with plain names.
import type { CompilerText } from "../../assembly/native/compilerText";
import { demangled, withPlainNames } from "../../assembly/symbols/mangling";
import { describeRemarks } from "../../assembly/native/remarks";
import type { ListingOptions } from "../../protocol/jobs";
import type { Build, Listing, JobContext } from "../language";
import { listingTooLarge } from "../listingTooLarge";
import { LimitScope } from "../limitScope";
import { compileUnits } from "./compiler";
import { withDemangler } from "./demangler";
import { read } from "./reader";

export function list(context: JobContext, build: Build, options: ListingOptions): Promise<Listing> {
  const { resultBytes } = context.limits;
  return withDemangler(context, build.toolchain, async (demangle) => {
    const scope = new LimitScope(context, "compile");
    const syntax = options.syntax ?? "intel";
    const compiled = await compileUnits(context, scope, build, syntax, options.remarks);
    const text: CompilerText = {
      assemblies: compiled.made,
      remarks: compiled.remarks,
      files: build.files,
      isGcc: build.toolchain.family === "gcc",
      syntax,
      withLibrary: options.library ?? false,
      mostCharacters: resultBytes,
    };
    let reading = await read(context, text, scope.deadline.signal);
    if (reading === "needs-att") {
      const att = (await compileUnits(context, scope, build, "att")).made;
      reading = await read(context, { ...text, att }, scope.deadline.signal);
    }
    if (typeof reading === "string") throw listingTooLarge(resultBytes);

    const { own, library, remarks, mangled } = reading;
    const names = await demangle([...new Set(mangled)]);
    // A nested template's plain name can be thousands of times longer than its mangled one.
    const plainCharacters = mangled.reduce((sum, name) => sum + (names.get(name) ?? name).length, 0);
    if (plainCharacters > resultBytes) throw listingTooLarge(resultBytes);
    return {
      diagnostics: compiled.diagnostics,
      functions: demangled(own, names),
      ...(options.library && { libraryFunctions: demangled(library, names) }),
      ...(options.remarks && {
        remarks: describeRemarks(remarks.map((each) => ({ ...each, subject: withPlainNames(each.subject, names) }))),
      }),
    };
  });
}
