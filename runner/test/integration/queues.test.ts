import { queueAddress } from "@runner/jobs/remote/address";
import { RemotePool } from "@runner/jobs/remote/remotePool";
import { Runner, snippetJob } from "@runner/jobs/runner";
import { DEFAULT_LIMITS } from "@runner/protocol/limits";
import { pino } from "pino";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { Cluster } from "../cluster";
import { runningPrograms, sandboxedProcesses } from "./processes";
import { cppLoop, javaClass, program, QUICK } from "./snippets";

const limits = { ...DEFAULT_LIMITS, waiting: 5 };
const job = (source, kind = "bench", rest = {}) => snippetJob(kind, { source, language: "cpp", ...rest });
const endless = (mark) => job(`${cppLoop("for (;;) benchmark::ClobberMemory();")}\n// ${mark}`);
const neverWarm = (mark) => ({
  ...job(javaClass(`@Benchmark public void stuck() throws Exception { Thread.sleep(100_000 + ${mark}); }`), "asm", {
    language: "java",
    machineCode: true,
  }),
  builds: [{}, { flags: "-Xss2m" }, { flags: "-Xss3m" }],
});
const small = () => job(`int twice(int x) { return 2 * x; } // ${crypto.randomUUID()}`, "asm");
const isWarmingUp = (command) => /^\/opt\/jdk.* warm-up-only/.test(command);
const TEN_MEGABYTES = `#define TEN(x) x x x x x x x x x x
void f() { asm volatile(TEN(TEN(TEN(TEN(TEN("${"nop".repeat(33)}\\n")))))); }`;
const PATIENT = { timeout: 60_000 };

// Each measures on the last core, which leaves the first for listings.
const QUEUES = {
  "in this process": async () => ({ runner: new Runner(undefined, limits, { cores: "1" }), name: "local" }),
  "through Valkey": async () => {
    const cluster = new Cluster();
    await cluster.valkey();
    await cluster.worker("bench-1", ["--cores", "1"]);
    const pool = await RemotePool.open(
      queueAddress(cluster.env.HOTPATH_QUEUE, cluster.env),
      limits,
      pino({ level: "silent" }),
    );
    await vi.waitUntil(() => pool.whyUnavailable() === undefined, PATIENT);
    return { cluster, runner: new Runner(undefined, limits, { pool }), name: "bench-1" };
  },
};

describe.each(Object.entries(QUEUES))("%s", (_title, open) => {
  let runner;
  let cluster;
  let name;
  const ids = [];
  function submit(request, learner) {
    const { id } = runner.submit(request, learner);
    ids.push(id);
    return id;
  }
  const place = (id) => runner.queue.get(id).progress?.position ?? runner.queue.get(id).state;
  beforeAll(async () => {
    ({ runner, cluster, name } = await open());
  });
  afterEach(() =>
    Promise.all(
      ids
        .splice(0)
        .reverse()
        .map((id) => runner.queue.cancel(id)),
    ),
  );
  afterAll(() => runner.close().then(() => cluster?.close()));

  test("the worker says what it has", async () => {
    expect(await runner.status()).toMatchObject({
      problem: null,
      workers: [
        {
          name,
          measuringCores: [1],
          features: expect.arrayContaining(["sse2"]),
          toolchains: expect.arrayContaining(["gcc-16"]),
        },
      ],
    });
  });

  test("a measurement tells of its progress, and its result names the machine", async () => {
    const phases = new Set();
    const result = await runner.run(job(QUICK, "bench", { machine: name }), {
      onProgress: ({ phase }) => phases.add(phase),
    });
    expect(result).toMatchObject({ status: "ok", benchmarks: [{ ns: expect.any(Number) }], machine: { cores: 1 } });
    expect([result.machine.name ?? "local", [...phases]]).toEqual([
      name,
      expect.arrayContaining(["compiling", "measuring"]),
    ]);
  });

  test("a mistake in the code, and a machine that is not there, are results too", async () => {
    expect(await runner.run(job("\nint x = ;", "asm"))).toMatchObject({
      status: "compile-error",
      diagnostics: [{ line: 2 }],
    });
    expect((await runner.run(job(QUICK, "bench", { machine: "nowhere" }))).message).toMatch(/lacks the name nowhere/);
  });

  test("a listing is answered while a measurement never yields, which cancelling then stops", async () => {
    const id = submit(endless("a"), "ada");
    await expect.poll(runningPrograms, PATIENT).not.toEqual([]);
    expect((await runner.run(job("int twice(int x) { return 2 * x; }", "asm"))).functions).toHaveLength(1);
    expect(place(id)).toBe("running");
    await runner.queue.cancel(id);
    expect([runner.queue.get(id).result.status, runningPrograms()]).toEqual(["cancelled", []]);
  });

  test("while one learner's machine code floods the worker, another's listing is answered and their Run accepted", async () => {
    const flooded = [];
    expect(() => {
      for (;;) flooded.push(submit(neverWarm(flooded.length), "flooder"));
    }).toThrow(/You already have/);
    await expect.poll(() => sandboxedProcesses().filter(isWarmingUp).length, PATIENT).toBeGreaterThanOrEqual(2);
    flooded.push(submit(endless("flood"), "flooder"));
    submit(job(QUICK), "ada");
    const warmingUp = sandboxedProcesses().filter(isWarmingUp);
    expect((await runner.run(small(), { learner: "ada" })).functions).toHaveLength(1);
    expect(sandboxedProcesses().filter(isWarmingUp)).toEqual(warmingUp);
    expect(flooded.map(place)).not.toContain("done");
  });

  test("a listing over the limit on results is refused by name, and pushes out nobody's result", async () => {
    const adas = submit(small(), "ada");
    await expect.poll(() => place(adas), PATIENT).toBe("done");
    const huge = submit(job(TEN_MEGABYTES, "asm"), "flooder");
    await expect.poll(() => place(huge), PATIENT).toBe("done");
    expect([adas, huge].map((id) => runner.queue.get(id).result)).toMatchObject([
      { status: "ok" },
      { status: "output-limit", message: expect.stringContaining("8 MiB") },
    ]);
  });

  test("learners take turns, identical jobs share one, and the queue is bounded", async () => {
    const ada = ["a", "b", "c"].map((mark) => submit(endless(mark), "ada"));
    const bo = submit(endless("d"), "bo");
    const twin = submit(endless("d"), "di");
    const cy = submit(endless("e"), "cy");
    expect([...ada, bo, twin, cy].map(place)).toEqual(["running", 3, 4, 1, 1, 2]);
    expect(() => submit(endless("f"), "ed")).toThrow(expect.objectContaining({ status: "busy" }));
    await runner.queue.cancel(ada[0]);
    expect([bo, twin, cy, ada[1]].map(place)).toEqual(["running", "running", 1, 2]);
  });
});

describe("with no core to spare", () => {
  const runner = new Runner(undefined, { ...limits, runSeconds: 8 });
  afterAll(() => runner.close());

  test("a listing is answered while another learner's program gives no break, and that program is run again", async () => {
    const slow = `#include <cstdio>
#include <ctime>
#include <unistd.h>
#include <hotpath.h>
int main() { std::printf("%ld", std::time(nullptr)); sleep(4); hotpath::time("nap", 1); }`;
    const { id } = runner.submit(program({ "a.cpp": slow }), "flooder");
    await expect.poll(runningPrograms, PATIENT).not.toEqual([]);
    const ended = new Promise((resolve) => runner.queue.watch(id, ({ result }) => result && resolve(result)));
    expect((await runner.run(small(), { learner: "ada" })).functions).toHaveLength(1);
    const listedAt = Math.floor(Date.now() / 1000);
    // The reported run prints when it began. `time` can be a tick behind, and so in the second before.
    expect(Number((await ended).builds[0].output)).toBeGreaterThanOrEqual(listedAt - 1);
  });
});
