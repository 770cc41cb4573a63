// Measures what happens when a whole class presses Run at once, and from that how many workers a class needs.
import { setTimeout as sleep } from "node:timers/promises";
import type { TextTable } from "../../runner/src/charts/textTables";
import { say, withProgress } from "../../runner/src/cli/terminal";
import type { JobCode } from "../../runner/src/protocol/jobs";
import { DEFAULT_LIMITS } from "../../runner/src/protocol/limits";
import { median, quantile } from "../../runner/src/statistics/intervals";
import { until } from "../steps";
import { createLearners, Learner, type SubmitAnswer } from "./learners";
import { HOTPATH, Program, withQueue, withTemporaryFolder } from "./processes";
import { type Server, withServer } from "./server";
import { lessonCode } from "./snippets";
import { formatMs } from "./timing";

/** The students press Run at even intervals within this time. */
const WITHIN_MS = 10_000;
const REFUSALS = 40;
/** Further learners, who press Run just after the students. They can overfill the queue even if it is empty by then. */
const LATECOMERS = DEFAULT_LIMITS.waiting + REFUSALS;
const PRECOMPILING_MS = 30_000;
const WORKER_START_SECONDS = 120;
const PROGRESS_EVERY = 10;
const PAGE = "compiler/inlining/";
const PAGE_EVERY_MS = 250;
// What the table of workers assumes: how often an active learner presses Run, how busy a worker may be, and how many
// Runs are in Java.
const RUN_EVERY_SECONDS = 300;
const UTILISATION = 0.7;
const JAVA_SHARE = 0.2;

/** The times from pressing Run. */
interface RunTimes {
  acceptedMs: number;
  listedMs: number;
  measuredMs: number;
}

/** A Run is two jobs, as on the page. */
async function pressRun(learner: Learner, code: JobCode): Promise<RunTimes> {
  const [listing, measurement] = await Promise.all([
    learner.run({ kind: "asm", ...code }),
    learner.run({ kind: "bench", ...code }),
  ]);
  return { acceptedMs: measurement.acceptedMs, listedMs: listing.doneMs, measuredMs: measurement.doneMs };
}

/** Loads a lesson's page again and again until the signal. Returns how long each load took. */
async function timePageLoads(address: string, signal: AbortSignal): Promise<number[]> {
  const times: number[] = [];
  while (!signal.aborted) {
    const start = performance.now();
    const response = await fetch(address + PAGE);
    const html = await response.text();
    if (!html.includes("Inlining")) throw new Error("The page did not load.");
    times.push(performance.now() - start);
    await sleep(PAGE_EVERY_MS);
  }
  return times;
}

/** More press Run than the queue has room for, and those who got in cancel. Returns how long each refusal took. */
async function overfillQueue(latecomers: Learner[]): Promise<number[]> {
  const accepted: SubmitAnswer[] = [];
  const refused: SubmitAnswer[] = [];
  for (const [index, learner] of latecomers.entries()) {
    const answer = await learner.submit({ kind: "bench", ...lessonCode("cpp", index) });
    if (answer.id === undefined) refused.push(answer);
    else accepted.push(answer);
    if (refused.length === REFUSALS) break;
  }
  await Promise.all(accepted.map(({ cancel }) => cancel()));
  if (refused.length === 0 || refused.some(({ status, retryAfter }) => status !== 429 || !retryAfter)) {
    throw new Error("Past the bound, the answer was not 429 with Retry-After.");
  }
  return refused.map(({ answerMs }) => answerMs);
}

/** Every second student has edited the code. The others' measurements are identical, and share a run. */
function pressRunTogether(students: Learner[]): Promise<RunTimes[]> {
  const codes = students.map((_, index) => lessonCode("cpp", index % 2 === 0 ? index : undefined));
  let results = 0;
  const presses = students.map(async (student, index) => {
    await sleep((index * WITHIN_MS) / students.length);
    const times = await pressRun(student, codes[index] as JobCode);
    results += 1;
    if (results % PROGRESS_EVERY === 0) say(`${results} of ${students.length} have their result.`);
    return times;
  });
  return Promise.all(presses);
}

async function medianJavaSeconds(learner: Learner): Promise<number> {
  const times: number[] = [];
  for (const edit of [1, 2, 3]) {
    const { measuredMs } = await pressRun(learner, lessonCode("java", edit));
    times.push(measuredMs / 1000);
  }
  return median(times);
}

function workerCountRows(cppSeconds: number, javaSeconds: number): string[][] {
  const secondsPerRun = (1 - JAVA_SHARE) * cppSeconds + JAVA_SHARE * javaSeconds;
  const workersFor = (active: number): number => Math.ceil((active * secondsPerRun) / RUN_EVERY_SECONDS / UTILISATION);
  return [30, 300, 3000].map((size) => [
    `Workers for a class of ${size.toLocaleString("en")}: a tenth at work; all at once`,
    `${workersFor(size / 10)}; ${workersFor(size)}`,
  ]);
}

async function measureClass(address: string, students: Learner[], latecomers: Learner[]): Promise<TextTable> {
  const firstStudent = students[0] as Learner;
  // As on a worker that has been up for a while, the lesson's headers are precompiled.
  await pressRun(firstStudent, lessonCode("cpp", -1));
  await withProgress("Letting the worker precompile", () => sleep(PRECOMPILING_MS));

  const finished = new AbortController();
  const loadingPages = timePageLoads(address, finished.signal);
  const running = pressRunTogether(students);
  const start = performance.now();
  const overfilling = sleep(WITHIN_MS + 500).then(() => overfillQueue(latecomers));
  const [runs, refusalMs] = await Promise.all([running, overfilling]).finally(() => finished.abort());
  const seconds = (performance.now() - start) / 1000;
  const pageMs = await loadingPages;
  const cppSeconds = seconds / Math.ceil(students.length / 2);
  const javaSeconds = await withProgress("Timing Runs in Java", () => medianJavaSeconds(firstStudent));

  const acceptedMs = runs.map((run) => run.acceptedMs);
  const lastListedSeconds = Math.max(...runs.map((run) => run.listedMs)) / 1000;
  const slowest = (times: number[]): string => formatMs(Math.max(...times));
  return [
    [`${students.length} learners press Run within ${WITHIN_MS / 1000} s, half with edited code`, "One worker"],
    ["Accepted, and got their result", `${runs.length} of ${students.length}`],
    ["Their place in the queue: median; slowest", `${formatMs(median(acceptedMs))}; ${slowest(acceptedMs)}`],
    [
      `A lesson's page meanwhile, ${pageMs.length} loads: p95; slowest`,
      `${formatMs(quantile(pageMs, 0.95))}; ${slowest(pageMs)}`,
    ],
    [`A 429 past the bound of ${DEFAULT_LIMITS.waiting}, ${refusalMs.length} times: slowest`, slowest(refusalMs)],
    ["The last listing; the last result", `${Math.round(lastListedSeconds)} s; ${Math.round(seconds)} s`],
    ["A worker's time for an edited Run: C++; Java", `${cppSeconds.toFixed(1)} s; ${javaSeconds.toFixed(1)} s`],
    ...workerCountRows(cppSeconds, javaSeconds),
  ];
}

/** Runs a course's server and one worker for the length of `use`. It begins once the worker has joined. */
function withCourse<T>(data: string, use: (server: Server) => Promise<T>): Promise<T> {
  const useWhenHealthy = async (server: Server): Promise<T> => {
    await until(async () => (await fetch(`${server.address}api/v1/health`)).ok, WORKER_START_SECONDS);
    return use(server);
  };
  return withQueue(data, async (environment) => {
    const worker = new Program([...HOTPATH, "worker", "--name", "bench"], environment);
    try {
      return await withServer(useWhenHealthy, ["--course", "--data", data], environment);
    } finally {
      await worker.stop();
    }
  });
}

/**
 * The server, Valkey, the worker and all of the learners are on this machine's loopback. The worker measures half of
 * the students' Runs one after another, so 200 students take as long as 100 Runs, and about two minutes more.
 */
export function classLoad(students: number): Promise<TextTable[]> {
  return withTemporaryFolder(async (data) => {
    const accounts = await createLearners(data, students + LATECOMERS);
    return withCourse(data, async ({ address }) => {
      const learners = await Promise.all(accounts.map((credentials) => Learner.signIn(address, credentials)));
      return [await measureClass(address, learners.slice(0, students), learners.slice(students))];
    });
  });
}
