import { isData } from "../../protocol/languages";
import { LINKER } from "../../toolchains/pinned";
import { compileError } from "../compileError";
import type { Build, Files, JobContext } from "../language";
import { LimitScope } from "../limitScope";
import { buildMounts, COMPILER, compileUnits, diagnosticsOf, driver, LIBRARIES } from "./compiler";
import { functionSections, LAYOUTS, layoutScript } from "./layouts";
import { locateLibraries } from "./libraries";

const LLD = ["-fuse-ld=lld", "-B/opt/linker/bin", "-Wl,--threads=1"];

/** Where the code lies matters only to its times. */
export const layoutsOf = ({ timed }: Build): number => (timed ? LAYOUTS : 1);

/** Compiles the build, and links it once for each layout, with the harness if it is given one. */
export async function link(context: JobContext, build: Build, harnessFolder: string | undefined): Promise<Files> {
  const { home } = context;
  const scope = new LimitScope(context, "compile");
  const { made, diagnostics } = await compileUnits(context, scope, build, "object");
  const objects = Object.fromEntries(made.map((object, at) => [`/src/${at}-snippet.o`, object]));
  const sections = [...new Set(made.flatMap(functionSections))];
  const layouts = Array.from({ length: layoutsOf(build) }, (_, layout) => layout);
  const linking = [
    ...driver(build.toolchain, build.flags),
    ...Object.keys(objects),
    ...(harnessFolder ? ["/harness/harness.o"] : []),
    ...["libbenchmark.so", "libhdr_histogram.so", "libstdc++.so.6"].map((name) => `${LIBRARIES}/lib/${name}`),
    ...["-ldl", "-lrt", `-Wl,-rpath,${LIBRARIES}/lib`],
    ...locateLibraries(home, build).link,
    ...(build.sanitizer ? [`-Wl,-rpath,${COMPILER}/lib`] : []),
  ];
  const linkAll = (within: LimitScope, flags: string[], mounts: Record<string, string>): Promise<Files | undefined> =>
    within.run({
      commands: layouts.map((layout) => [
        ...linking,
        ...flags,
        `-Wl,-T,/src/${layout}.ld`,
        "-o",
        `/tmp/out/layout-${layout}`,
      ]),
      mounts: {
        ...buildMounts(context, build),
        ...mounts,
        ...(harnessFolder && { "/harness": harnessFolder }),
      },
      files: {
        ...objects,
        ...Object.fromEntries(layouts.map((layout) => [`/src/${layout}.ld`, layoutScript(sections, layout)])),
      },
    });
  // lld takes well under half the time. The compiler's own linker has the last word, and gives the messages.
  const quickly = home.has(LINKER)
    ? await linkAll(new LimitScope(context, "compile"), LLD, { "/opt/linker": home.prefix(LINKER) })
    : undefined;
  const programs = quickly ?? (await linkAll(scope, [], {}));
  if (!programs) throw compileError(build, diagnosticsOf(scope, build), scope.output.text);
  for (const { name, content } of build.files) if (isData(name)) programs.set(name, Buffer.from(content));
  return programs.set("diagnostics.json", Buffer.from(JSON.stringify(diagnostics)));
}
