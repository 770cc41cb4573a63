import { isData } from "../../protocol/languages";
import { LINKER } from "../../toolchains/pinned";
import { compileError } from "../compileError";
import type { Build, Files, Workshop } from "../language";
import { Stage } from "../stage";
import { buildMounts, COMPILER, compileUnits, diagnosticsOf, driver, LIBRARIES } from "./compiler";
import { functionSections, LAYOUTS, layoutScript } from "./layouts";
import { locateLibraries } from "./libraries";

const LLD = ["-fuse-ld=lld", "-B/opt/linker/bin", "-Wl,--threads=1"];

/** Where the code lies matters only to its times. */
export const layoutsOf = ({ timed }: Build): number => (timed ? LAYOUTS : 1);

/** Compiles the build, and links it once for each layout, with the harness if it is given one. */
export async function link(workshop: Workshop, build: Build, harnessFolder: string | undefined): Promise<Files> {
  const { home } = workshop;
  const stage = new Stage(workshop, "compile");
  const { made, diagnostics } = await compileUnits(workshop, stage, build, "object");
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
  const linkAll = (within: Stage, flags: string[], mounts: Record<string, string>): Promise<Files | undefined> =>
    within.run({
      commands: layouts.map((layout) => [
        ...linking,
        ...flags,
        `-Wl,-T,/src/${layout}.ld`,
        "-o",
        `/tmp/out/layout-${layout}`,
      ]),
      mounts: {
        ...buildMounts(workshop, build),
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
    ? await linkAll(new Stage(workshop, "compile"), LLD, { "/opt/linker": home.prefix(LINKER) })
    : undefined;
  const programs = quickly ?? (await linkAll(stage, [], {}));
  if (!programs) throw compileError(build, diagnosticsOf(stage, build), stage.output.text);
  for (const { name, content } of build.files) if (isData(name)) programs.set(name, Buffer.from(content));
  return programs.set("diagnostics.json", Buffer.from(JSON.stringify(diagnostics)));
}
