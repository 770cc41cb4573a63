import { languageOfFile } from "@runner/protocol/languages";
import { EXPLORER_LANGUAGES, type ExplorerCompilers, OUR_PREFIX } from "@runner/protocol/explorer";
import { EXPLORER_PREFIX } from "@runner/protocol/languages";
import type { EmbeddedEdition } from "../experiment/embed";
import { type Build, isExplorers } from "../experiment/useDraft";
import type { Snippet } from "./snippet";

/** The public site's id for the nearest compiler. One that it lacks opens with its default. */
function publicId(id: string, version: string): string {
  const [major, minor] = version.split(".");
  if (id.startsWith("gcc")) return `g${major}${minor}`;
  return id.startsWith("clang")
    ? `clang${major}${minor === "0" ? "01" : `${minor}0`}`
    : `java${major}0${major === "21" ? 2 : 1}`;
}

function idOn(theirs: ExplorerCompilers["compilers"], id: string, version: string): string {
  const family = theirs.filter(({ name }) => name.includes("clang") === id.startsWith("clang"));
  const nearest =
    theirs.find((each) => each.id === EXPLORER_PREFIX + OUR_PREFIX + id) ??
    family.find((each) => parseInt(each.version) === parseInt(version)) ??
    family.at(-1);
  return id.startsWith("jdk") || !nearest ? OUR_PREFIX + id : nearest.id.slice(EXPLORER_PREFIX.length);
}

/** Its editor has one file, so our own headers are written into it. */
function oneFile({ files: [main, ...others], language }: Snippet): string {
  if (language === "java")
    return [main, ...others].map((file) => file?.content.replace(/^public (?=(final )?class)/m, "")).join("\n");
  const seen = new Set<string>();
  const expand = (content: string): string =>
    content.replace(/^#include "(.*)".*$/gm, (line, name: string) => {
      const header = others.find((file) => file.name === name);
      if (!header || seen.has(name)) return header ? "" : line;
      seen.add(name);
      return expand(header.content.replace(/^#pragma once.*\n/m, ""));
    });
  const source = [main, ...others.filter(({ name }) => languageOfFile(name))]
    .map((file) => expand(file?.content ?? ""))
    .join("\n");
  const lacksHeader = source.includes("benchmark::State") && !source.includes("benchmark/benchmark.h");
  return lacksHeader ? `#include <benchmark/benchmark.h>\n${source}` : source;
}

/** Compiler Explorer's "client state" for a snippet. `theirs` are a self-hosted instance's compilers. */
export function explorerState(
  snippet: Snippet,
  toolchains: EmbeddedEdition["toolchains"],
  theirs: ExplorerCompilers["compilers"] | undefined,
): object {
  const source = oneFile(snippet);
  const compiler = ({ toolchain, flags }: Build): object => {
    const { version = "", flags: defaults = "" } = toolchains.find(({ id }) => id === toolchain) ?? toolchains[0] ?? {};
    const ours = theirs ? idOn(theirs, toolchain, version) : publicId(toolchain, version);
    const id = isExplorers(toolchain) ? toolchain.slice(EXPLORER_PREFIX.length) : ours;
    return {
      id,
      // Java's flags are for the JVM, which it does not run.
      options: snippet.language === "cpp" ? `${defaults} ${flags}`.trim() : "",
      libs:
        source.includes("benchmark/benchmark.h") && !id.startsWith(OUR_PREFIX)
          ? [{ name: "benchmark", ver: "trunk" }]
          : [],
      filters: {
        intel: snippet.view.syntax !== "att",
        labels: true,
        directives: true,
        commentOnly: true,
        demangle: true,
        libraryCode: !snippet.view.library,
      },
    };
  };
  return {
    sessions: [
      {
        id: 1,
        language: EXPLORER_LANGUAGES[snippet.language],
        source,
        compilers: [snippet, ...snippet.others].map(compiler),
      },
    ],
  };
}
