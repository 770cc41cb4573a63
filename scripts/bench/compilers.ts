// Measures how long each pinned C++ compiler takes over one lesson's file.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TextTable } from "../../runner/src/charts/textTables";
import { languageOfFile } from "../../runner/src/protocol/languages";
import { median } from "../../runner/src/statistics/intervals";
import { TOOLCHAINS } from "../../runner/src/toolchains/pinned";
import { root } from "../steps";
import { plainListing } from "./peers";
import { secondsFor } from "./timing";

const FILE = "string.cpp";

/** The compilers take turns, and have no precompiled header. */
export async function compileTimes(runs: number): Promise<TextTable[]> {
  const source = readFileSync(join(root, "examples", "versions-string", FILE), "utf8");
  const compilers = TOOLCHAINS.filter(({ language }) => language === languageOfFile(FILE))
    .map(({ id }) => ({ id, times: [] as number[] }))
    .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
  for (let run = 0; run < runs; run++) {
    for (const { id, times } of compilers) times.push(await secondsFor(() => plainListing(id, source)));
  }
  const rows = compilers.map(({ id, times }) => {
    const figures = [median(times), Math.min(...times), Math.max(...times)];
    return [id, ...figures.map((seconds) => `${seconds.toFixed(2)} s`)];
  });
  const table = [["Compiler", `Median of ${runs}`, "Quickest", "Slowest"], ...rows];
  return [table];
}
