import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Logger } from "pino";
import { hasInstructor } from "../course/accounts/accounts";
import { storeQuestionVersions } from "../course/work/questionVersions";
import { type Database, dataFolder, openDatabase } from "../course/database/database";
import { issueOneTimeLink, signInUrl } from "../course/accounts/oneTimeLinks";
import { cookieSecret } from "../course/secrets";
import { challengesIn, loadSyllabus } from "../course/syllabus";
import type { CourseContext } from "../http/course/context";
import { createServer } from "../http/server";
import type { Pool } from "../jobs/pool";
import { Runner } from "../jobs/runner";
import { Failure, messageOf } from "../protocol/failure";
import { limitsFrom } from "../protocol/limits";
import { DEFAULT_TOOLCHAINS } from "../toolchains/pinned";
import { precompileLessonHeaders } from "./precompiledHeaders";
import { courseRoot, foldersIn } from "./folders";
import { openLog } from "./log";
import { noteServedAddress } from "./servedAddress";
import { buildSite } from "./site";
import { say, UsageError } from "./terminal";
import { setUp } from "./toolchains";

export interface ServeOptions {
  port: number;
  host: string;
  data?: string;
  course?: boolean;
  /** The address of the Valkey through which workers join. Default: this process does the jobs. */
  queue?: string;
  reading?: CourseContext["reading"];
}

const listIn = (variable: string): string[] | undefined => process.env[variable]?.split(/[\s,]+/).filter(Boolean);

function courseOf(db: Database, folder: string, reading: CourseContext["reading"]): CourseContext {
  const syllabus = loadSyllabus(foldersIn(courseRoot()));
  storeQuestionVersions(db, syllabus);
  return { db, syllabus, reading, cookieSecret: cookieSecret(folder) };
}

async function poolAt(queue: string, log: Logger): Promise<Pool> {
  const [{ queueAddress }, { RemotePool }] = await Promise.all([
    import("../jobs/remote/address"),
    import("../jobs/remote/remotePool"),
  ]);
  return RemotePool.open(queueAddress(queue), limitsFrom(process.env), log);
}

/** Serves the site and the runner. With `install`, it first sets up whatever is missing. */
export async function serve(options: ServeOptions, install: boolean): Promise<void> {
  const { port, host, reading = "open" } = options;
  if (reading === "closed" && !options.course) throw new UsageError("Closed reading needs accounts: add --course.");
  // With memory to spare, V8 lets its heap grow fourfold between collections.
  setFlagsFromString("--heap-growing-percent=30");
  const folder = dataFolder(options.data);
  const db = openDatabase(folder);
  const log = openLog(join(folder, "errors.log"));
  const site = await buildSite({ course: options.course });
  const pool = options.queue ? await poolAt(options.queue, log) : undefined;
  const runner = new Runner(undefined, undefined, { pool });
  const ready = install && !pool ? setUp(runner, DEFAULT_TOOLCHAINS) : runner.pool.check();
  const problem = await ready.then(() => undefined, messageOf);
  const course = options.course ? courseOf(db, folder, reading) : undefined;
  const challenges = course?.syllabus.challenges ?? challengesIn(foldersIn(courseRoot()).examples);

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
    log,
    metricsToken: process.env.HOTPATH_METRICS_TOKEN,
    explorerOrigin: process.env.HOTPATH_CE_ORIGIN,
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

  if (problem !== undefined && pool) log.warn({ problem }, "code cannot be run yet");
  else if (problem !== undefined) say(`\nThe lessons are served, but code cannot be run yet.\n${problem}\n`);
  if (!onLoopback && !course) say("There is no sign-in: anyone who can reach this port can run code. See --course.");
  const name = host.includes(":") ? `[${host}]` : host;
  const address = `http://${name}:${(app.server.address() as AddressInfo).port}/`;
  if (course) noteServedAddress(folder, publicUrl || address);
  const token = course && !hasInstructor(db) && issueOneTimeLink(db, { purpose: "instructor", account: null });
  const firstStep = token
    ? `\nMake the instructor's account with this link, which works once:\n${signInUrl(publicUrl || address, token)}`
    : "";
  console.log(`Hotpath is at ${onLoopback ? address : publicUrl || address}${firstStep}`);
  if (problem === undefined && !pool)
    await precompileLessonHeaders(runner.worker).catch((error: unknown) => say(messageOf(error)));
}
