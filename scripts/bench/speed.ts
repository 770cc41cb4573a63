import { setTimeout as sleep } from "node:timers/promises";
import { say } from "../../runner/src/cli/terminal";
import { withMachine } from "../../runner/src/jobs/machineLock";
import type { SnippetRequest } from "../../runner/src/protocol/jobs";
import { median } from "../../runner/src/statistics/intervals";
import { without, workloadFile } from "./accuracy";
import { plainRun } from "./peers";
import { withServer } from "./server";

const JOBS = 1000;
const BENCH_EVERY = 5;

/** New code, so that no build is cached. */
export function edited({ source, ...request }: SnippetRequest): SnippetRequest {
  const value = Math.floor(Math.random() * 1e9);
  const addition = request.language === "cpp" ? `int edit() { return ${value}; }` : `class Edit { int x = ${value}; }`;
  return { ...request, source: `${source}\n${addition}\n` };
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** A server builds headers while it is idle, and holds the machine meanwhile. */
export async function untilIdle(): Promise<void> {
  for (let calm = 0; calm < 8; calm++) {
    await sleep(130);
    await withMachine(
      new AbortController().signal,
      () => (calm = 0),
      () => Promise.resolve(),
    );
  }
}

export async function speed(runs: number): Promise<string[][]> {
  const source = workloadFile("waiting.cpp");
  const twoMethods = without(workloadFile("Calibration.java"), "copy");
  const cases: Record<string, SnippetRequest> = {
    "C++, two benchmarks": { language: "cpp", source },
    "The same, with 0.3 s of set-up in each": { language: "cpp", source, flags: "-DSET_UP_MS=300" },
    "C++, 2 variants by 8 sizes": { language: "cpp", source, flags: "-DSWEEP" },
    "Java, two methods": { language: "java", source: twoMethods, flags: "-Dworkload=Branchy" },
  };
  return withServer(async (server) => {
    const rows = [["Job", "Runs", "Library alone", "Hotpath", "Slowest", "Ratio"]];
    for (const [name, request] of Object.entries(cases)) {
      await server.post("bench", request);
      await untilIdle();
      const [ours, theirs]: [number[], number[]] = [[], []];
      for (let run = 0; run < runs; run++) {
        const edit = edited(request);
        ours.push(await seconds(() => server.post("bench", edit)));
        theirs.push(await seconds(() => plainRun(edit.language, edit.source, edit.flags?.split(" ") ?? [])));
        say(`${name}: ${ours.at(-1)?.toFixed(2)} s, the library alone ${theirs.at(-1)?.toFixed(2)} s`);
      }
      const times = [median(theirs), median(ours), Math.max(...ours)].map((time) => `${time.toFixed(1)} s`);
      rows.push([name, String(runs), ...times, (median(ours) / median(theirs)).toFixed(2)]);
    }
    return rows;
  });
}

/** Every job is new code. */
export function memory(): Promise<string[][]> {
  const header = "#include <benchmark/benchmark.h>\n#include <vector>\n";
  const fill = "for (auto _ : s) { std::vector<int> v(s.range(0), 1); benchmark::DoNotOptimize(v); }";
  const source = `${header}void Fill(benchmark::State& s) { ${fill} }\nBENCHMARK(Fill)->Arg(8)->Arg(512);`;
  return withServer(async (server) => {
    const atStart = server.megabytes("VmRSS");
    for (let job = 1; job <= JOBS; job++) {
      await server.post(job % BENCH_EVERY === 0 ? "bench" : "asm", edited({ language: "cpp", source }));
      if (job % 100 === 0) say(`${job} jobs: ${server.megabytes("VmRSS").toFixed(0)} MB`);
    }
    const sizes = [atStart, server.megabytes("VmRSS"), server.megabytes("VmHWM")];
    return [
      ["Measurements", "Listings", "Resident at the start", "At the end", "At most"],
      [String(JOBS / BENCH_EVERY), String(JOBS - JOBS / BENCH_EVERY), ...sizes.map((size) => `${size.toFixed(0)} MB`)],
    ];
  });
}
