import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { experimentNames, type LoadedEdition, loadExperiment } from "../experiments/load";
import { admit } from "../jobs/admission";
import type { Worker } from "../jobs/worker";
import { leadingHeaders } from "../languages/cpp/headers";
import type { JobRequest } from "../protocol/jobs";
import { packageRoot } from "../toolchains/locations";

/** With gcc, each takes about 160 MB of the build cache. */
const PRECOMPILED_SETS = 5;
/** Nearly every snippet begins with one of these, which serves until the rest of its headers are ready. */
const FIRST_HEADERS = ["hotpath_team.h", "hotpath.h", "benchmark/benchmark.h"];

type Snippet = Pick<JobRequest, "files" | "builds">;

const precompileHeaders = (worker: Worker, snippet: Snippet): Promise<void> =>
  worker.precompileHeaders(admit({ kind: "bench", libraries: [], ...snippet }, worker.limits));

export async function precompileFirstHeaders(worker: Worker): Promise<void> {
  for (const header of FIRST_HEADERS) {
    await precompileHeaders(worker, {
      files: [{ name: "snippet.cpp", content: `#include <${header}>\n` }],
      builds: [{}],
    });
  }
}

/** Has the headers that most lessons share precompiled while the learner is still reading. */
export async function precompileLessonHeaders(worker: Worker): Promise<void> {
  if (!worker.precompiles) return;
  const examples = join(packageRoot(), "examples");
  const editions: LoadedEdition[] = [];
  for (const name of experimentNames(examples)) {
    editions.push(...loadExperiment(join(examples, name)).editions);
    // Read all at once, they would keep a worker from answering its server.
    await setImmediate();
  }
  const alike = new Map<string, { users: number; snippet: Snippet }>();
  for (const { files, flags, toolchains } of editions.filter(({ language }) => language === "cpp")) {
    const builds = [{ toolchain: toolchains[0].id, flags }];
    const key = JSON.stringify([builds, files.map(({ content }) => leadingHeaders(content))]);
    alike.set(key, { users: (alike.get(key)?.users ?? 0) + 1, snippet: { files, builds } });
  }
  // Offered last means built first.
  const commonest = [...alike.values()].sort((a, b) => a.users - b.users).slice(-PRECOMPILED_SETS);
  for (const { snippet } of commonest) await precompileHeaders(worker, snippet);
  await precompileFirstHeaders(worker);
}
