import { mkdir } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { experimentNames, loadExperiment } from "../experiments/load";
import { createServer } from "../http/server";
import { admit, type Task } from "../jobs/admission";
import { Runner } from "../jobs/runner";
import { leadingHeaders } from "../languages/cpp/headers";
import { Failure, messageOf } from "../protocol/failure";
import { packageRoot } from "../toolchains/locations";
import { DEFAULT_TOOLCHAINS } from "../toolchains/pinned";
import { buildSite } from "./site";
import { say } from "./terminal";
import { setUp } from "./toolchains";

export interface ServeOptions {
  port: number;
  host: string;
  data?: string;
}

/** With gcc, each takes about 160 MB of the build cache. */
const ANTICIPATED = 5;

/** Has the headers that most lessons share precompiled while the learner is still reading. */
async function anticipateLessons({ worker, limits }: Runner): Promise<void> {
  const examples = join(packageRoot(), "examples");
  const editions = experimentNames(examples).flatMap((name) => loadExperiment(join(examples, name)).editions);
  const alike = new Map<string, { users: number; task: Task }>();
  for (const { files, flags, toolchains } of editions.filter(({ language }) => language === "cpp")) {
    const builds = [{ toolchain: toolchains[0].id, flags }];
    const key = JSON.stringify([builds, files.map(({ content }) => leadingHeaders(content))]);
    const task = admit({ kind: "bench", files, builds, libraries: [] }, limits);
    alike.set(key, { users: (alike.get(key)?.users ?? 0) + 1, task });
  }
  // Offered last means built first.
  const commonest = [...alike.values()].sort((a, b) => a.users - b.users).slice(-ANTICIPATED);
  for (const { task } of commonest) await worker.anticipate(task);
}

/** Serves the site and the runner. With `install`, it first sets up whatever is missing. */
export async function serve({ port, host, data }: ServeOptions, install: boolean): Promise<void> {
  // With memory to spare, V8 lets its heap grow fourfold between collections.
  setFlagsFromString("--heap-growing-percent=30");
  const runner = new Runner();
  const ready = install ? setUp(runner, DEFAULT_TOOLCHAINS) : runner.worker.sandbox();
  const problem = await ready.then(() => undefined, messageOf);
  const site = await buildSite();
  const folder = data ?? join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "hotpath");
  await mkdir(folder, { recursive: true });

  const hostNames = [host, ...(process.env.HOTPATH_ALLOWED_HOSTS?.split(/[\s,]+/) ?? [])];
  const onLoopback = /^(127\.|localhost$|::1$)/.test(host);
  const explorerClients =
    process.env.HOTPATH_CE_ALLOW?.split(/[\s,]+/).filter(Boolean) ?? (onLoopback ? ["127.0.0.0/8", "::1"] : []);
  const app = await createServer(runner, {
    site,
    hostNames,
    explorerUrl: process.env.HOTPATH_CE_URL,
    explorerClients,
    logFile: join(folder, "errors.log"),
  });
  await app.listen({ port, host }).catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === "EADDRINUSE" ? "something else is using it. Choose another with --port" : error.message;
    throw new Failure("unavailable", `Cannot serve on port ${port} of ${host}: ${cause}.`);
  });
  const stop = (): void => void runner.close().then(() => app.close());
  process.once("SIGINT", stop).once("SIGTERM", stop);

  if (problem !== undefined) say(`\nThe lessons are served, but code cannot be run yet.\n${problem}\n`);
  if (!onLoopback) say("There is no sign-in: anyone who can reach this port can run code.");
  const name = host.includes(":") ? `[${host}]` : host;
  console.log(`Hotpath is at http://${name}:${(app.server.address() as AddressInfo).port}/`);
  if (problem === undefined) await anticipateLessons(runner).catch((error: unknown) => say(messageOf(error)));
}
