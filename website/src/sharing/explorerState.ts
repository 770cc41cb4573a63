// What "Open in Compiler Explorer" sends, and what would keep a snippet from compiling there.
import { codeOnly } from "@runner/protocol/codeOnly";
import {
  type ExplorerCompilers,
  type ExplorerLibrary,
  explorerLibrariesUsed,
  PUBLIC_LIBRARIES,
} from "@runner/protocol/explorer";
import type { SourceFile } from "@runner/protocol/jobs";
import { isData, languageOfFile, LANGUAGES } from "@runner/protocol/languages";
import { LIBRARIES, librariesUsed } from "@runner/protocol/libraries";
import type { EditionData } from "../snippet/experimentData";
import { cppUnits } from "./cppUnits";
import { chooseCompilers, type ChosenCompiler } from "./explorerCompilers";
import { mergedJava, withoutPublicTypes } from "./javaUnit";
import type { Snippet } from "../snippet/snippet";

type Toolchains = EditionData["toolchains"];

/** What Hotpath's compilers have, and Compiler Explorer's own have not. */
const ONLY_HERE = [
  { name: "JMH", usage: /^[ \t]*import[ \t]+(static[ \t]+)?org\.openjdk\.jmh\.|@org\.openjdk\.jmh\./m },
  { name: "hotpath.h", usage: /^[ \t]*#[ \t]*include[ \t]*[<"]hotpath(_team)?\.h[>"]/m },
  { name: "Hotpath’s Report and Team classes", usage: /\bhotpath\.(Report\b|Team\b|\*)/ },
  { name: "HdrHistogram", usage: /^[ \t]*#[ \t]*include[ \t]*[<"]hdr\//m },
  { name: "DPDK", usage: LIBRARIES.dpdk.usage },
  { name: "the LMAX Disruptor", usage: LIBRARIES.disruptor.usage },
];
/** The parallel algorithms of gcc 9 and 10 use parts of TBB that version 2021 removed. */
const OLD_TBB = { compilers: /^g(9|10)\d$/, version: "20203" };

const codeOf = ({ files }: Snippet): SourceFile[] => files.filter(({ name }) => !isData(name));

/** The names of what the snippet needs and cannot have there. `instance` is what a self-hosted one has. */
export function missingInExplorer(
  snippet: Snippet,
  toolchains: Toolchains,
  instance: ExplorerCompilers | undefined,
): string[] {
  if (chooseCompilers(snippet, toolchains, instance).every(({ ours }) => ours)) return [];
  const missing = ONLY_HERE.filter(({ usage }) => codeOf(snippet).some(({ content }) => usage.test(content)));
  return missing.map(({ name }) => name);
}

/** The libraries that a self-hosted instance does not list. Its compilers may still find their headers. */
export function unlistedLibraries(snippet: Snippet, toolchains: Toolchains, instance: ExplorerCompilers): string[] {
  if (chooseCompilers(snippet, toolchains, instance).every(({ ours }) => ours)) return [];
  const unlisted = explorerLibrariesUsed(codeOf(snippet)).filter((id) => !instance.libraries?.[id]);
  return unlisted.map((id) => (id === "benchmark" ? "Google Benchmark" : LIBRARIES[id].title));
}

function unitsOf(snippet: Snippet, compilers: ChosenCompiler[]): SourceFile[] {
  if (snippet.language === "cpp") return cppUnits(codeOf(snippet));
  const sources = snippet.files.filter(({ name }, at) => at === 0 || languageOfFile(name) === snippet.language);
  const merged = mergedJava(sources.map(({ content }) => content));
  // JMH wants its classes to be public, and Hotpath's compilers take any.
  const content = compilers.every(({ ours }) => ours) ? merged : withoutPublicTypes(merged);
  return [{ name: LANGUAGES.java.snippetFile, content }];
}

/** Adds the flags that Hotpath's own compilers add by themselves. */
function optionsOf({ language }: Snippet, unit: SourceFile, { flags, ours }: ChosenCompiler): string {
  if (language === "java") {
    // Java's flags are for the JVM, which it does not run.
    const usesVectors = codeOnly(unit.content).includes("jdk.incubator.vector");
    return usesVectors && !ours ? "--add-modules jdk.incubator.vector" : "";
  }
  const given = flags.split(/\s+/);
  const addsOpenmp = !ours && librariesUsed([unit], given).includes("openmp") && !given.includes("-fopenmp");
  return addsOpenmp ? `${flags} -fopenmp` : flags;
}

function versionOf(
  library: ExplorerLibrary,
  compiler: ChosenCompiler,
  instance: ExplorerCompilers | undefined,
): string | undefined {
  if (compiler.ours) return undefined;
  if (instance) return instance.libraries?.[library];
  return library === "tbb" && OLD_TBB.compilers.test(compiler.id) ? OLD_TBB.version : PUBLIC_LIBRARIES[library];
}

/** Compiler Explorer's "client state": an editor for each source file, with a compiler for each build. */
export function explorerState(
  snippet: Snippet,
  toolchains: Toolchains,
  instance: ExplorerCompilers | undefined,
): object {
  const compilers = chooseCompilers(snippet, toolchains, instance);
  const filters = {
    intel: snippet.view.syntax !== "att",
    labels: true,
    directives: true,
    commentOnly: true,
    demangle: true,
    libraryCode: !snippet.view.library,
  };
  const sessions = unitsOf(snippet, compilers).map((unit, at) => ({
    id: at + 1,
    language: LANGUAGES[snippet.language].explorerId,
    source: unit.content,
    compilers: compilers.map((compiler) => ({
      id: compiler.id,
      options: optionsOf(snippet, unit, compiler),
      libs: explorerLibrariesUsed([unit])
        .map((name) => ({ name, ver: versionOf(name, compiler, instance) }))
        .filter(({ ver }) => ver !== undefined),
      filters,
    })),
  }));
  return { sessions };
}
