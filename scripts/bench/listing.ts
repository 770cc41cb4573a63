// Measures how much longer a listing takes through Hotpath than from the compiler alone.
import type { TextTable } from "../../runner/src/charts/textTables";
import { median } from "../../runner/src/statistics/intervals";
import { plainListing } from "./peers";
import { type Server, withServer } from "./server";
import { withNewEdit, workloadFile, type WorkloadRequest } from "./snippets";
import { formatMs, secondsFor, untilIdle } from "./timing";

const COMPILERS = ["gcc-16", "clang-23"];
const NO_INCLUDES =
  "long sum(const int* all, int n) { long s = 0; for (int i = 0; i < n; ++i) s += all[i]; return s; }";

async function measureCells(server: Server, source: string, toolchain: string, runs: number): Promise<string[]> {
  const request: WorkloadRequest = { language: "cpp", source, toolchain };
  // After a first listing, the server precompiles the file's headers.
  await server.post("asm", withNewEdit(request));
  await untilIdle();
  const plainTimes: number[] = [];
  const ourTimes: number[] = [];
  const repeatTimes: number[] = [];
  for (let run = 0; run < runs; run++) {
    const edited = withNewEdit(request);
    plainTimes.push(await secondsFor(() => plainListing(toolchain, edited.source)));
    ourTimes.push(await secondsFor(() => server.post("asm", edited)));
    repeatTimes.push(await secondsFor(() => server.post("asm", edited)));
  }
  const plain = 1000 * median(plainTimes);
  const ours = 1000 * median(ourTimes);
  const repeat = 1000 * median(repeatTimes);
  return [formatMs(plain), formatMs(ours), (ours / plain).toFixed(2), formatMs(ours - plain), formatMs(repeat)];
}

export function listingSpeed(runs: number): Promise<TextTable[]> {
  const files = { "A benchmark": workloadFile("waiting.cpp"), "No includes": NO_INCLUDES };
  return withServer(async (server) => {
    const table = [["File", "Compiler", "Plain", "Hotpath", "Ratio", "Difference", "A repeat"]];
    for (const [name, source] of Object.entries(files)) {
      for (const toolchain of COMPILERS) {
        const cells = await measureCells(server, source, toolchain, runs);
        table.push([name, toolchain, ...cells]);
      }
    }
    return [table];
  });
}
