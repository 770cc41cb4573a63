// Measures how long a Run takes from request to result, beside a plain compile and run with the library alone.
import type { TextTable } from "../../runner/src/charts/textTables";
import { say } from "../../runner/src/cli/terminal";
import { median } from "../../runner/src/statistics/intervals";
import { plainRun } from "./peers";
import { type Server, withServer } from "./server";
import { withNewEdit, withoutMethod, workloadFile, type WorkloadRequest } from "./snippets";
import { secondsFor, untilIdle } from "./timing";

async function measureRow(server: Server, title: string, request: WorkloadRequest, runs: number): Promise<string[]> {
  // After a first job, the server precompiles the file's headers.
  await server.post("bench", request);
  await untilIdle();
  const ourTimes: number[] = [];
  const libraryTimes: number[] = [];
  for (let run = 0; run < runs; run++) {
    const edited = withNewEdit(request);
    const ours = await secondsFor(() => server.post("bench", edited));
    const library = await secondsFor(() => plainRun(edited.language, edited.source, edited.flags?.split(" ") ?? []));
    say(`${title}: ${ours.toFixed(2)} s, the library alone ${library.toFixed(2)} s`);
    ourTimes.push(ours);
    libraryTimes.push(library);
  }
  const times = [median(libraryTimes), median(ourTimes), Math.max(...ourTimes)];
  const ratio = median(ourTimes) / median(libraryTimes);
  return [title, String(runs), ...times.map((time) => `${time.toFixed(1)} s`), ratio.toFixed(2)];
}

export function runSpeed(runs: number): Promise<TextTable[]> {
  const source = workloadFile("waiting.cpp");
  const twoMethods = withoutMethod(workloadFile("Calibration.java"), "copy");
  const requests: Record<string, WorkloadRequest> = {
    "C++, two benchmarks": { language: "cpp", source },
    "The same, with 0.3 s of set-up in each": { language: "cpp", source, flags: "-DSET_UP_MS=300" },
    "C++, 2 variants by 8 sizes": { language: "cpp", source, flags: "-DSWEEP" },
    "Java, two methods": { language: "java", source: twoMethods, flags: "-Dworkload=Branchy" },
  };
  return withServer(async (server) => {
    const table = [["Job", "Runs", "Library alone", "Hotpath", "Slowest", "Ratio"]];
    for (const [title, request] of Object.entries(requests)) table.push(await measureRow(server, title, request, runs));
    return [table];
  });
}
