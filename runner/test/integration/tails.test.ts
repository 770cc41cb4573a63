import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../scratch";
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
