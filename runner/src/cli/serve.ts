// Starts the web server, for one learner or for a course.
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { FastifyInstance } from "fastify";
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
  /** Whether to install the default toolchains first, if they are missing. */
  install: boolean;
}

const LOOPBACK_HOST = /^(127\.|localhost$|::1$)/;
const LOOPBACK_NETWORKS = ["127.0.0.0/8", "::1"];
const URL_WITHOUT_PATH = /^https?:\/\/[^/]+\/?$/;

/** The items of an environment variable, which has commas or spaces between them. */
const listIn = (variable: string): string[] | undefined => process.env[variable]?.split(/[\s,]+/).filter(Boolean);

function createCourseContext(db: Database, folder: string, reading: CourseContext["reading"]): CourseContext {
  const syllabus = loadSyllabus(foldersIn(courseRoot()));
  storeQuestionVersions(db, syllabus);
  return { db, syllabus, reading, cookieSecret: cookieSecret(folder) };
}

/** The queue's libraries are loaded only by a server that has one. */
async function openRemotePool(queue: string, log: Logger): Promise<Pool> {
  const [{ queueAddress }, { RemotePool }] = await Promise.all([
    import("../jobs/remote/address"),
    import("../jobs/remote/remotePool"),
  ]);
  return RemotePool.open(queueAddress(queue), limitsFrom(process.env), log);
}

/** Gets the runner ready. Returns why it cannot run code, if it cannot: the lessons are served all the same. */
async function prepareRunner(runner: Runner, install: boolean): Promise<string | undefined> {
  try {
    if (install) await setUp(runner, DEFAULT_TOOLCHAINS);
    else await runner.pool.check();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** The address at which browsers reach this server, if the operator has given one. */
function readPublicUrl(): string | undefined {
  const url = process.env.HOTPATH_URL;
  if (!url) return undefined;
  if (URL_WITHOUT_PATH.test(url)) return url;
  throw new UsageError(`HOTPATH_URL is "${url}". Give an address without a path, such as https://course.example.`);
}

function allowedHostNames(host: string, publicUrl: string | undefined): string[] {
  const names = publicUrl ? [host, new URL(publicUrl).hostname] : [host];
  return [...names, ...(listIn("HOTPATH_ALLOWED_HOSTS") ?? [])];
}

/** Who may use the routes for Compiler Explorer. */
function explorerClientsFor({ host, course }: ServeOptions): string[] {
  // A course is usually behind a proxy on the same machine, and then everyone comes from loopback.
  const trustsLoopback = LOOPBACK_HOST.test(host) && !course;
  return listIn("HOTPATH_CE_ALLOW") ?? (trustsLoopback ? LOOPBACK_NETWORKS : []);
}

/** Returns the address that it is listening at. */
async function listen(app: FastifyInstance, { port, host }: ServeOptions): Promise<string> {
  await app.listen({ port, host }).catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === "EADDRINUSE" ? "something else is using it. Choose another with --port" : error.message;
    throw new Failure("unavailable", `Cannot serve on port ${port} of ${host}: ${cause}.`);
  });
  const isIPv6 = host.includes(":");
  const hostInUrl = isIPv6 ? `[${host}]` : host;
  return `http://${hostInUrl}:${(app.server.address() as AddressInfo).port}/`;
}

/** What a course with no instructor prints after its address. */
function firstInstructorInvitation(db: Database, address: string): string {
  if (hasInstructor(db)) return "";
  const token = issueOneTimeLink(db, { purpose: "instructor", account: null });
  return `\nMake the instructor's account with this link, which works once:\n${signInUrl(address, token)}`;
}

export async function serve(options: ServeOptions): Promise<void> {
  const { host, reading = "open" } = options;
  if (reading === "closed" && !options.course) throw new UsageError("Closed reading needs accounts: add --course.");
  // With memory to spare, V8 lets its heap grow fourfold between collections.
  setFlagsFromString("--heap-growing-percent=30");
  const folder = dataFolder(options.data);
  const db = openDatabase(folder);
  const log = openLog(join(folder, "errors.log"));
  const site = await buildSite({ course: options.course });
  const remotePool = options.queue ? await openRemotePool(options.queue, log) : undefined;
  const runner = new Runner(undefined, undefined, { pool: remotePool });
  const problem = await prepareRunner(runner, options.install && !remotePool);
  const course = options.course ? createCourseContext(db, folder, reading) : undefined;
  const challenges = course?.syllabus.challenges ?? challengesIn(foldersIn(courseRoot()).examples);

  const publicUrl = readPublicUrl();
  const app = await createServer(runner, {
    site,
    hostNames: allowedHostNames(host, publicUrl),
    explorerUrl: process.env.HOTPATH_CE_URL,
    explorerClients: explorerClientsFor(options),
    grading: { db, challenges },
    course,
    proxies: listIn("HOTPATH_PROXIES"),
    log,
    metricsToken: process.env.HOTPATH_METRICS_TOKEN,
    explorerOrigin: process.env.HOTPATH_CE_ORIGIN,
  });
  const localAddress = await listen(app, options);
  const stop = async (): Promise<void> => {
    await runner.close();
    await app.close();
    db.close();
  };
  process.once("SIGINT", () => void stop());
  process.once("SIGTERM", () => void stop());

  if (problem !== undefined) {
    if (remotePool) log.warn({ problem }, "code cannot be run yet");
    else say(`\nThe lessons are served, but code cannot be run yet.\n${problem}\n`);
  }
  const onLoopback = LOOPBACK_HOST.test(host);
  if (!onLoopback && !course) say("There is no sign-in: anyone who can reach this port can run code. See --course.");
  const address = publicUrl ?? localAddress;
  if (course) noteServedAddress(folder, address);
  const invitation = course ? firstInstructorInvitation(db, address) : "";
  console.log(`Hotpath is at ${onLoopback ? localAddress : address}${invitation}`);

  const runsJobsItself = problem === undefined && !remotePool;
  if (runsJobsItself) await precompileLessonHeaders(runner.worker).catch((error: unknown) => say(messageOf(error)));
}
