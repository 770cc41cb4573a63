import { spawn } from "node:child_process";
import { join } from "node:path";
import { measuringCores } from "@runner/jobs/machine";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../scratch";
import { skipEvenInCi } from "../skips";
import { testRunner } from "./runners";
import { hotpath, program, verdictUnlessWarned } from "./snippets";

const runner = testRunner();

/** It states its latencies: 100 ns, but `slowNs` for one operation in 20. */
const stated = (slowNs) => `#include <hotpath.h>
int main() {
  hotpath::Latency hop("Hop");
  for (int i = 0; i < 200; ++i) hop.record(i % 20 == 0 ? ${slowNs} : 100);
  hop.report();
}`;

const sleeping = (everyUs) => `#include <benchmark/benchmark.h>
#include <unistd.h>
void Work(benchmark::State& state) {
  long count = 0;
  for (auto _ : state) {
    if (++count % 20 == 0 && ${everyUs} > 0) usleep(${everyUs});
    for (int i = 0; i < 500; ++i) benchmark::DoNotOptimize(i);
  }
}
BENCHMARK(Work);`;

const folder = scratch({
  "old.cpp": stated(300),
  "new.cpp": stated(900),
  "steady.cpp": sleeping(0),
  "sleepy.cpp": sleeping(200),
});
const file = (name) => join(folder, name);
const gated = (command, name, old, percentile) =>
  hotpath([
    command,
    file(name),
    "--against",
    file(old),
    "--fail-if-slower",
    "10",
    "--percentile",
    percentile,
    "--json",
  ]);

test("run gates on a percentile, from builds that took many turns", async () => {
  const { code, stdout } = await gated("run", "new.cpp", "old.cpp", "p97.5");
  const result = JSON.parse(stdout);
  const verdict = verdictUnlessWarned("slower", result);
  expect(result.tails).toContainEqual(expect.objectContaining({ percentile: 97.5, speedup: 0.33333, verdict }));
  expect([code, result.cause]).toEqual(verdict === "slower" ? [1, "slower"] : [0, undefined]);
  expect(result.latencies[0].count).toBe(200 * result.method.processes);
  expect(result.latencies[0].floor[0]).toEqual({ percentile: 50, ns: 100 });
});

test("too few values for the percentile fail the gate, and say how many it needs", async () => {
  const { code, stdout } = await gated("run", "old.cpp", "old.cpp", "99.99");
  expect([code, JSON.parse(stdout).message]).toEqual([1, expect.stringContaining("p99.99: it needs 100,000")]);
});

test("for bench, --percentile times each operation", async () => {
  const result = JSON.parse((await gated("bench", "sleepy.cpp", "steady.cpp", "99")).stdout);
  expect(result.latencies.map(({ name }) => name)).toEqual(["Work [before]", "Work [after]"]);
  expect(result.clockNs).toBeGreaterThan(0);
  const tail = result.tails.find(({ percentile }) => percentile === 99);
  expect(tail).toMatchObject({ baseline: "Work [before]", variant: "Work [after]" });
  expect(result.cause === "slower").toBe(tail.verdict === "slower" && tail.high < 1 / 1.1);
});

test.each([
  [["--percentile", "99"], "needs --against OLD_FILE and --fail-if-slower"],
  [["--against", file("old.cpp"), "--fail-if-slower", "5", "--percentile", "100"], "one of these percentiles: 50,"],
  [["--tail"], "unknown option"],
])("run with %j is a wrong call", async (options, message) => {
  const ended = await hotpath(["run", file("new.cpp"), ...options]);
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("a program with one histogram says that it compared nothing", async () => {
  const { notes } = await runner.run(program({ "main.cpp": stated(300) }));
  expect(notes).toEqual([expect.stringMatching(/^Nothing was compared.*Report a second one/)]);
});

/** Threads spin on those cores for a while, and then it states two times. */
const spinning = (seats, first = "") => ({
  "main.cpp": `#include <hotpath_team.h>
int main() {
  ${first}
  hotpath::team_on({${seats}}, [](int) { for (const auto end = hotpath::now() + 250'000'000; hotpath::now() < end;); });
  for (const int ns : {30, 10}) {
    hotpath::Latency latency(std::to_string(ns));
    for (int i = 0; i < 200; ++i) latency.record(ns);
    latency.report();
    hotpath::time(std::to_string(ns), ns);
  }
}`,
});
const cores = measuringCores(process.env.HOTPATH_CORES);

function expectNoVerdict(result, warning) {
  for (const { warnings } of [...result.benchmarks, ...result.latencies]) expect(warnings).toContain(warning);
  expect([...result.comparisons, ...result.tails].map(({ speedup, verdict }) => [speedup, verdict])).toEqual(
    Array(3).fill([3, "unclear"]),
  );
}

test("a program with more busy threads than cores gets no verdict", async () => {
  expectNoVerdict(await runner.run(program(spinning([...cores, ...cores]))), "too-few-cores");
});

test("a program that is designed to share its cores has a note instead, if it gets that many", async () => {
  const designedFor = (count) =>
    runner.run({ ...program(spinning([...cores, ...cores], `hotpath::designed_for_cores(${count});`)), once: true });
  const enough = await designedFor(cores.length);
  expect(enough.benchmarks[0].warnings).not.toContain("too-few-cores");
  expect(enough.notes).toEqual([expect.stringContaining("took turns on the cores")]);
  expect((await designedFor(cores.length + 1)).benchmarks[0].warnings).toContain("too-few-cores");
});

test("threads that choose to share one core are not short of cores", async (context) => {
  skipEvenInCi(context, cores.length < 2, "It needs two cores");
  const result = await runner.run(program(spinning(Array(cores.length + 1).fill(cores[0]))));
  expect(result.benchmarks[0].warnings).not.toContain("too-few-cores");
});

test("a program whose core another process is using gets no verdict", async () => {
  const spin = "const parent = process.ppid; while (process.ppid === parent) for (let i = 0; i < 1e8; i++);";
  const neighbour = spawn("taskset", ["-c", String(cores[0]), process.execPath, "-e", spin], { stdio: "ignore" });
  onTestFinished(() => neighbour.kill());
  expectNoVerdict(await runner.run(program(spinning([cores[0]]))), "noisy-machine");
});
