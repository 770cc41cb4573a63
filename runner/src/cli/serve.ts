import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { hasInstructor } from "../course/accounts";
import { keepVersions } from "../course/answers";
import { type Database, dataFolder, openDatabase } from "../course/database";
import { issueLink, linkTo } from "../course/links";
import { cookieSecret } from "../course/secrets";
import { challengesIn, loadSyllabus } from "../course/syllabus";
import { experimentNames, loadExperiment } from "../experiments/load";
import type { Course } from "../http/course/context";
import { createServer } from "../http/server";
import { admit, type Task } from "../jobs/admission";
import { Runner } from "../jobs/runner";
import { leadingHeaders } from "../languages/cpp/headers";
import { Failure, messageOf } from "../protocol/failure";
import { packageRoot } from "../toolchains/locations";
import { DEFAULT_TOOLCHAINS } from "../toolchains/pinned";
import { buildSite } from "./site";
import { say, UsageError } from "./terminal";
import { setUp } from "./toolchains";

export interface ServeOptions {
  port: number;
  host: string;
  data?: string;
  course?: boolean;
  reading?: Course["reading"];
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

const listIn = (variable: string): string[] | undefined => process.env[variable]?.split(/[\s,]+/).filter(Boolean);

function courseOf(db: Database, folder: string, reading: Course["reading"]): Course {
  const syllabus = loadSyllabus({ content: join(packageRoot(), "content"), examples: join(packageRoot(), "examples") });
  keepVersions(db, syllabus);
  return { db, syllabus, reading, cookieSecret: cookieSecret(folder) };
}

/** Serves the site and the runner. With `install`, it first sets up whatever is missing. */
export async function serve(options: ServeOptions, install: boolean): Promise<void> {
  const { port, host, reading = "open" } = options;
  if (reading === "closed" && !options.course) throw new UsageError("Closed reading needs accounts: add --course.");
  // With memory to spare, V8 lets its heap grow fourfold between collections.
  setFlagsFromString("--heap-growing-percent=30");
  const runner = new Runner();
  const ready = install ? setUp(runner, DEFAULT_TOOLCHAINS) : runner.worker.sandbox();
  const problem = await ready.then(() => undefined, messageOf);
  const site = await buildSite(options.course);
  const folder = dataFolder(options.data);
  const db = openDatabase(folder);
  const course = options.course ? courseOf(db, folder, reading) : undefined;
  const challenges = course?.syllabus.challenges ?? challengesIn(join(packageRoot(), "examples"));

  const publicUrl = process.env.HOTPATH_URL;
  if (publicUrl && !/^https?:\/\/[^/]+\/?$/.test(publicUrl)) {
    throw new UsageError(
      `HOTPATH_URL is "${publicUrl}". Give an address without a path, such as https://course.example.`,
    );
  }
  const hostNames = [
    host,
    ...(publicUrl ? [new URL(publicUrl).hostname] : []),
    ...(listIn("HOTPATH_ALLOWED_HOSTS") ?? []),
  ];
  const onLoopback = /^(127\.|localhost$|::1$)/.test(host);
  // Behind a proxy on the same machine, everyone would come from loopback.
  const explorerClients = listIn("HOTPATH_CE_ALLOW") ?? (onLoopback && !course ? ["127.0.0.0/8", "::1"] : []);
  const app = await createServer(runner, {
    site,
    hostNames,
    explorerUrl: process.env.HOTPATH_CE_URL,
    explorerClients,
    grading: { db, challenges },
    course,
    proxies: listIn("HOTPATH_PROXIES"),
    logFile: join(folder, "errors.log"),
  });
  await app.listen({ port, host }).catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === "EADDRINUSE" ? "something else is using it. Choose another with --port" : error.message;
    throw new Failure("unavailable", `Cannot serve on port ${port} of ${host}: ${cause}.`);
  });
  const stop = (): void =>
    void runner
      .close()
      .then(() => app.close())
      .then(() => db.close());
  process.once("SIGINT", stop).once("SIGTERM", stop);

  if (problem !== undefined) say(`\nThe lessons are served, but code cannot be run yet.\n${problem}\n`);
  if (!onLoopback && !course) say("There is no sign-in: anyone who can reach this port can run code. See --course.");
  const name = host.includes(":") ? `[${host}]` : host;
  const address = `http://${name}:${(app.server.address() as AddressInfo).port}/`;
  const token = course && !hasInstructor(db) && issueLink(db, { purpose: "instructor", account: null });
  const firstStep = token
    ? `\nMake the instructor's account with this link, which works once:\n${linkTo(publicUrl || address, token)}`
    : "";
  console.log(`Hotpath is at ${address}${firstStep}`);
  if (problem === undefined) await anticipateLessons(runner).catch((error: unknown) => say(messageOf(error)));
}
