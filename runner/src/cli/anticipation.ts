import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { experimentNames, type LoadedEdition, loadExperiment } from "../experiments/load";
import { admit, type Task } from "../jobs/admission";
import type { Worker } from "../jobs/worker";
import { leadingHeaders } from "../languages/cpp/headers";
import { packageRoot } from "../toolchains/locations";

/** With gcc, each takes about 160 MB of the build cache. */
const ANTICIPATED = 5;

/** Has the headers that most lessons share precompiled while the learner is still reading. */
export async function anticipateLessons(worker: Worker): Promise<void> {
  const examples = join(packageRoot(), "examples");
  const editions: LoadedEdition[] = [];
  for (const name of experimentNames(examples)) {
    editions.push(...loadExperiment(join(examples, name)).editions);
    // Read all at once, they would keep a worker from answering its server.
    await setImmediate();
  }
  const alike = new Map<string, { users: number; task: Task }>();
  for (const { files, flags, toolchains } of editions.filter(({ language }) => language === "cpp")) {
    const builds = [{ toolchain: toolchains[0].id, flags }];
    const key = JSON.stringify([builds, files.map(({ content }) => leadingHeaders(content))]);
    const task = admit({ kind: "bench", files, builds, libraries: [] }, worker.limits);
    alike.set(key, { users: (alike.get(key)?.users ?? 0) + 1, task });
  }
  // Offered last means built first.
  const commonest = [...alike.values()].sort((a, b) => a.users - b.users).slice(-ANTICIPATED);
  for (const { task } of commonest) await worker.anticipate(task);
}
