import { readFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "../../runner/src/statistics/intervals";
import { TOOLCHAINS } from "../../runner/src/toolchains/pinned";
import { root } from "../steps";
import { plainListing } from "./peers";
import { seconds } from "./speed";

/** How long each pinned C++ compiler takes over one lesson's file, taking turns and with no precompiled header. */
export async function compileTimes(runs: number): Promise<string[][]> {
  const source = readFileSync(join(root, "examples", "versions-string", "string.cpp"), "utf8");
  const compilers = TOOLCHAINS.filter(({ language }) => language === "cpp")
    .map(({ id }) => ({ id, times: [] as number[] }))
    .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
  for (let run = 0; run < runs; run++) {
    for (const { id, times } of compilers) times.push(await seconds(() => plainListing(id, source)));
  }
  const shown = (time: number): string => `${time.toFixed(2)} s`;
  const rows = compilers.map(({ id, times }) => [
    id,
    ...[median(times), Math.min(...times), Math.max(...times)].map(shown),
  ]);
  return [["Compiler", `Median of ${runs}`, "Quickest", "Slowest"], ...rows];
}
