// Finds which of the project's files a C++ file may include, without running a compiler.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

/** The path between the quotes or angle brackets of an `#include`. */
const INCLUDED_PATH = /(?<=^\s*#\s*include\s*["<])[^">]+/gm;

/**
 * The `sources`, and every one of the `candidates` that they include, directly or not. It goes by a file's name and
 * ignores its folder, so it may find too many files, but never too few.
 */
export function withIncludedFiles(root: string, sources: string[], candidates: string[]): string[] {
  const found = new Set(sources);
  // A loop over a set also visits what is added to it meanwhile.
  for (const file of found) {
    const paths = readFileSync(join(root, file), "utf8").match(INCLUDED_PATH) ?? [];
    const names = paths.map((path) => basename(path)).filter((name) => name.includes("."));
    for (const candidate of candidates) if (names.includes(basename(candidate))) found.add(candidate);
  }
  return [...found].sort();
}
