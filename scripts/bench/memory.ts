// Measures the server's memory over many jobs, each with new code.
import type { TextTable } from "../../runner/src/charts/textTables";
import { say } from "../../runner/src/cli/terminal";
import { withServer } from "./server";
import { withNewEdit } from "./snippets";

const JOBS = 1000;
/** The other jobs are listings. */
const MEASUREMENT_EVERY = 5;

const SOURCE = `#include <benchmark/benchmark.h>
#include <vector>
void Fill(benchmark::State& s) { for (auto _ : s) { std::vector<int> v(s.range(0), 1); benchmark::DoNotOptimize(v); } }
BENCHMARK(Fill)->Arg(8)->Arg(512);`;

const formatMegabytes = (size: number): string => `${size.toFixed(0)} MB`;

export function serverMemory(): Promise<TextTable[]> {
  return withServer(async (server) => {
    const atStart = server.megabytes("VmRSS");
    for (let job = 1; job <= JOBS; job++) {
      const kind = job % MEASUREMENT_EVERY === 0 ? "bench" : "asm";
      await server.post(kind, withNewEdit({ language: "cpp", source: SOURCE }));
      if (job % 100 === 0) say(`${job} jobs: ${formatMegabytes(server.megabytes("VmRSS"))}`);
    }
    const measurements = JOBS / MEASUREMENT_EVERY;
    const sizes = [atStart, server.megabytes("VmRSS"), server.megabytes("VmHWM")];
    const table = [
      ["Measurements", "Listings", "Resident at the start", "At the end", "At most"],
      [String(measurements), String(JOBS - measurements), ...sizes.map(formatMegabytes)],
    ];
    return [table];
  });
}
