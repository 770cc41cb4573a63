import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { demangled, listNative, mangledNames } from "../../assembly/native";
import type { Diagnostic } from "../../protocol/results";
import { type Toolchain, toolchainFor } from "../../toolchains/pinned";
import type { Build, Files, Language, Listing, Program, Workshop } from "../language";
import { compileError, harnessSources, inSandbox } from "../sources";
import { Stage } from "../stage";
import {
  COMPILER,
  compilerMounts,
  compileSnippet,
  diagnosticsOf,
  driver,
  LIBRARIES,
  offerPreludes,
  settingsOf,
} from "./compiler";
import { refuseFlag } from "./flags";
import { functionSections, LAYOUTS, layoutScript } from "./layouts";

/** One harness serves every compiler, as they all load the same Google Benchmark and libstdc++. */
async function harness(workshop: Workshop): Promise<string> {
  const toolchain = toolchainFor("cpp");
  const sources = await harnessSources("cpp");
  const command = [...driver(toolchain, ["-O1", "-std=c++20", "-fno-access-control"]), "-g0", "-fPIE"];
  return workshop.artifacts.obtain([sources, command, toolchain.fingerprint, toolchain.libraries.fingerprint], () =>
    new Stage(workshop, "compile").runOwn("the C++ harness", {
      commands: [[...command, "-c", "/src/harness.cpp", "-o", "/tmp/out/harness.o"]],
      mounts: compilerMounts(workshop, toolchain),
      files: inSandbox(sources),
    }),
  );
}

async function demangle(workshop: Workshop, toolchain: Toolchain, names: string[]): Promise<Map<string, string>> {
  if (names.length === 0) return new Map();
  const stage = new Stage(workshop, "compile", workshop.limits.outputBytes);
  await stage.runOwn("the list of names", {
    commands: [[`${COMPILER}/bin/x86_64-conda-linux-gnu-c++filt`, "--no-verbose", "@/src/names"]],
    mounts: compilerMounts(workshop, toolchain),
    files: { "/src/names": names.join("\n") },
  });
  const plain = stage.output.text.split("\n");
  return new Map(names.map((name, index) => [name, plain[index] ?? name]));
}

async function list(workshop: Workshop, build: Build): Promise<Listing> {
  const { made, diagnostics } = await compileSnippet(workshop, new Stage(workshop, "compile"), build, "listing");
  const functions = listNative(
    made.toString(),
    build.files.map(({ name }) => name),
  );
  const names = await demangle(workshop, build.toolchain, mangledNames(functions));
  return { functions: demangled(functions, names), diagnostics };
}

async function link(workshop: Workshop, build: Build, harnessFolder: string): Promise<Files> {
  const stage = new Stage(workshop, "compile");
  const { made, diagnostics } = await compileSnippet(workshop, stage, build, "object");
  const sections = functionSections(made);
  const layouts = Array.from({ length: LAYOUTS }, (_, layout) => layout);
  const inputs = [
    "/src/snippet.o",
    "/harness/harness.o",
    `${LIBRARIES}/lib/libbenchmark.so`,
    `${LIBRARIES}/lib/libstdc++.so.6`,
  ];
  const linking = [...driver(build.toolchain, build.flags), ...inputs, "-ldl", "-lrt", `-Wl,-rpath,${LIBRARIES}/lib`];
  const programs = await stage.run({
    commands: layouts.map((layout) => [...linking, `-Wl,-T,/src/${layout}.ld`, "-o", `/tmp/out/layout-${layout}`]),
    mounts: { ...compilerMounts(workshop, build.toolchain), "/harness": harnessFolder },
    files: {
      "/src/snippet.o": made,
      ...Object.fromEntries(layouts.map((layout) => [`/src/${layout}.ld`, layoutScript(sections, layout)])),
    },
  });
  if (!programs) throw compileError(diagnosticsOf(stage, build), stage.output.text);
  return programs.set("diagnostics.json", Buffer.from(JSON.stringify(diagnostics)));
}

async function compile(workshop: Workshop, build: Build): Promise<Program> {
  const harnessFolder = await harness(workshop);
  const key = [build.files, settingsOf(build, "object").key, basename(harnessFolder), layoutScript([".text.f"], 1)];
  const folder = await workshop.artifacts.obtain(key, () => link(workshop, build, harnessFolder));
  const inside = `/programs/${basename(folder)}`;
  return {
    diagnostics: JSON.parse(await readFile(join(folder, "diagnostics.json"), "utf8")) as Diagnostic[],
    mounts: { [inside]: folder, [LIBRARIES]: workshop.home.prefix(build.toolchain.libraries) },
    heats: (pass) => [[{ command: [`${inside}/layout-${pass % LAYOUTS}`] }]],
  };
}

export const cpp: Language = {
  library: "benchmark",
  companionFile: /\.(h|hh|hpp|inc)$/,
  plan: {
    passes: LAYOUTS,
    roundsPerPass: 25,
    budgetMs: 10_000,
    margin: 0.03,
    band: 0.05,
    warmTogether: false,
    finishes: false,
  },
  noBenchmarks:
    "Write a function that takes a `benchmark::State&`, and register it with `BENCHMARK(name);`. " +
    "A `main` of your own must call `benchmark::RunSpecifiedBenchmarks()`.",
  refuseFlag,
  prepare: harness,
  anticipate: offerPreludes,
  list,
  compile,
};
