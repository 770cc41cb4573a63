import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_LIMITS } from "../../runner/src/protocol/limits";
import { median, quantile } from "../../runner/src/statistics/intervals";
import { root, until } from "../steps";
import { enrolLearners, type Learner, lessonCode } from "./learners";
import { withServer } from "./server";

const LEARNERS = 200;
const WITHIN_MS = 10_000;
const BEYOND = 100;
const QUEUE_PORT = "6391";
const PAGE = "compiler/inlining/";
/** What the table of workers assumes: how often an active learner presses Run, and how busy a worker may be. */
const RUN_EVERY_SECONDS = 300;
const UTILISATION = 0.7;
const JAVA_SHARE = 0.2;

const ms = (value: number): string => `${Math.round(value)} ms`;

async function pageTimes(address: string, running: () => boolean): Promise<number[]> {
  const times: number[] = [];
  while (running()) {
    const start = performance.now();
    const response = await fetch(address + PAGE);
    if (!(await response.text()).includes("Inlining")) throw new Error("The page did not load.");
    times.push(performance.now() - start);
    await sleep(250);
  }
  return times;
}

/** More press Run than the queue has room for, and those who got in cancel. Returns how long each refusal took. */
async function overflow(learners: Learner[]): Promise<number[]> {
  const presses = [];
  for (const [at, learner] of learners.entries())
    presses.push(await learner.submit({ kind: "bench", ...lessonCode("cpp", at) }));
  await Promise.all(presses.map(({ cancel }) => cancel()));
  const refused = presses.filter(({ id }) => id === undefined);
  if (refused.length === 0 || refused.some(({ code, retryAfter }) => code !== 429 || !retryAfter)) {
    throw new Error("Past the bound, the answer was not 429 with Retry-After.");
  }
  return refused.map(({ placeMs }) => placeMs);
}

function sizing(cppSeconds: number, javaSeconds: number): string[][] {
  const seconds = (1 - JAVA_SHARE) * cppSeconds + JAVA_SHARE * javaSeconds;
  const workers = (active: number): string => String(Math.ceil((active * seconds) / RUN_EVERY_SECONDS / UTILISATION));
  return [30, 300, 3000].map((size) => [
    `Workers for a class of ${size.toLocaleString("en")}: a tenth at work; all at once`,
    `${workers(size / 10)}; ${workers(size)}`,
  ]);
}

async function rush(address: string, everyone: Learner[]): Promise<string[][]> {
  const learners = everyone.slice(0, LEARNERS);
  const first = everyone[0] as Learner;
  const press = async (
    learner: Learner,
    code: object,
  ): Promise<{ placeMs: number; listedMs: number; doneMs: number }> => {
    const [listing, measurement] = await Promise.all(["asm", "bench"].map((kind) => learner.run({ kind, ...code })));
    return {
      placeMs: measurement?.placeMs ?? NaN,
      listedMs: listing?.doneMs ?? NaN,
      doneMs: measurement?.doneMs ?? NaN,
    };
  };
  // As on a worker that has been up for a while, the lesson's headers are precompiled.
  await press(first, lessonCode("cpp", -1));
  await sleep(30_000);

  let running = true;
  const pages = pageTimes(address, () => running);
  const codes = learners.map((_, at) => lessonCode("cpp", at % 2 === 0 ? at : undefined));
  const start = performance.now();
  const presses = Promise.all(
    learners.map((learner, at) => sleep((at * WITHIN_MS) / LEARNERS).then(() => press(learner, codes[at] as object))),
  );
  const refusals = sleep(WITHIN_MS + 500).then(() => overflow(everyone.slice(LEARNERS)));
  const [results, refusalMs] = await Promise.all([presses, refusals]).finally(() => (running = false));
  const seconds = (performance.now() - start) / 1000;
  const loads = await pages;
  const cppSeconds = seconds / (LEARNERS / 2);
  const java = [];
  for (const edit of [1, 2, 3]) java.push((await press(first, lessonCode("java", edit))).doneMs / 1000);

  const places = results.map(({ placeMs }) => placeMs);
  const listed = results.map(({ listedMs }) => listedMs / 1000);
  return [
    [`${LEARNERS} learners press Run within ${WITHIN_MS / 1000} s, half with edited code`, "One worker"],
    ["Accepted, and got their result", `${results.length} of ${LEARNERS}`],
    ["Their place in the queue: median; slowest", `${ms(median(places))}; ${ms(Math.max(...places))}`],
    [
      `A lesson's page meanwhile, ${loads.length} loads: p95; slowest`,
      `${ms(quantile(loads, 0.95))}; ${ms(Math.max(...loads))}`,
    ],
    [
      `A 429 past the bound of ${DEFAULT_LIMITS.waiting}, ${refusalMs.length} times: slowest`,
      ms(Math.max(...refusalMs)),
    ],
    ["The last listing; the last result", `${Math.round(Math.max(...listed))} s; ${Math.round(seconds)} s`],
    ["A worker's time for an edited Run: C++; Java", `${cppSeconds.toFixed(1)} s; ${median(java).toFixed(1)} s`],
    ...sizing(cppSeconds, median(java)),
  ];
}

/** A course's server, Valkey, one worker and all of the learners, on this machine's loopback. */
export async function load(): Promise<string[][]> {
  const data = mkdtempSync(join(tmpdir(), "hotpath-bench-"));
  const queue = ["--queue", `redis://127.0.0.1:${QUEUE_PORT}`];
  process.env.HOTPATH_QUEUE_PASSWORD_FILE = join(data, "queue-password");
  const children: ChildProcess[] = [];
  const start = (...args: string[]): ChildProcess =>
    children[
      children.push(
        spawn(process.execPath, [join(root, "bin", "hotpath.mjs"), ...args], { stdio: ["ignore", "pipe", "ignore"] }),
      ) - 1
    ] as ChildProcess;
  try {
    const { stdout } = start("queue", "--port", QUEUE_PORT);
    if (stdout) await once(stdout, "data");
    start("worker", "--name", "bench", ...queue);
    const signIn = await enrolLearners(data, LEARNERS + BEYOND);
    return await withServer(
      async ({ address }) => {
        await until(async () => (await fetch(`${address}api/v1/health`)).ok, 120);
        return rush(address, await signIn(address));
      },
      ["--course", "--data", data, ...queue],
    );
  } finally {
    for (const child of children.reverse()) await (child.kill() && once(child, "close"));
    delete process.env.HOTPATH_QUEUE_PASSWORD_FILE;
    rmSync(data, { recursive: true });
  }
}
