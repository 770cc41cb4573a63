// Has a worker precompile the headers that most lessons share, while the learner is still reading.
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

async function loadAllEditions(): Promise<LoadedEdition[]> {
  const examples = join(packageRoot(), "examples");
  const editions: LoadedEdition[] = [];
  for (const name of experimentNames(examples)) {
    editions.push(...loadExperiment(join(examples, name)).editions);
    // Read all at once, they would keep a worker from answering its server.
    await setImmediate();
  }
  return editions;
}

/** One snippet for each of the sets of headers and flags that most editions share. The commonest is last. */
function commonestSnippets(editions: LoadedEdition[]): Snippet[] {
  const sets = new Map<string, { users: number; snippet: Snippet }>();
  for (const { files, flags, toolchains } of editions) {
    const headers = files.map(({ content }) => leadingHeaders(content));
    if (headers.every(({ length }) => length === 0)) continue;
    const builds = [{ toolchain: toolchains[0].id, flags }];
    const key = JSON.stringify([builds, headers]);
    const earlierUsers = sets.get(key)?.users ?? 0;
    sets.set(key, { users: earlierUsers + 1, snippet: { files, builds } });
  }
  const byUsers = [...sets.values()].sort((a, b) => a.users - b.users);
  return byUsers.slice(-PRECOMPILED_SETS).map(({ snippet }) => snippet);
}

/** What is offered last is built first, so the most useful headers come at the end. */
export async function precompileLessonHeaders(worker: Worker): Promise<void> {
  if (!worker.precompiles) return;
  for (const snippet of commonestSnippets(await loadAllEditions())) await precompileHeaders(worker, snippet);
  await precompileFirstHeaders(worker);
}
