// Measurements whose warnings, verdicts or deadlines would be changed by other work on the cores. This file runs alone.
import { spawn } from "node:child_process";
import { measuringCores } from "@runner/jobs/machine";
import { snippetJob } from "@runner/jobs/runner";
import { BenchResult } from "@runner/protocol/results";
import { expect, onTestFinished, test } from "vitest";
import { skipEvenInCi } from "../skips";
import { testRunner } from "./runners";
import { javaClass, program, QUICK, STATED } from "./snippets";

const runner = testRunner();
const HEADER = "#include <benchmark/benchmark.h>\n";
const benchCpp = (source, more = {}) => snippetJob("bench", { source, language: "cpp", ...more });
const benchJava = (members) => snippetJob("bench", { source: javaClass(members), language: "java" });

test.each(["gcc-16", "clang-23"])("%s measures in rounds, and gives each verdict", async (toolchain) => {
  const source = `${STATED}
      STATED(Base, 600, 7)->Arg(1)->Arg(2);
      STATED(Quick, 200, 7)->Arg(1)->Arg(2)->Unit(benchmark::kMillisecond)->Repetitions(9)->MinTime(60);
      STATED(Slow, 900, 7)->Arg(1);
      STATED(Twin, 600, 7)->Arg(1);
      STATED(Wrong, 1, 8)->Arg(1);`;
  const progress = [];
  const result = BenchResult.parse(
    await runner.run(benchCpp(source, { toolchain }), { onProgress: (each) => progress.push(each) }),
  );
  expect(result).toMatchObject({ status: "ok", toolchain: { id: toolchain }, method: { margin: 0.03 } });
  expect(result.benchmarks.map(({ name, ns }) => [name, ns])).toEqual([
    ["Base/1", 600],
    ["Base/2", 1200],
    ["Quick/1", 200],
    ["Quick/2", 400],
    ["Slow/1", 900],
    ["Twin/1", 600],
    ["Wrong/1", 1],
  ]);
  expect(
    result.comparisons.map(({ baseline, variant, speedup, verdict }) => [baseline, variant, speedup, verdict]),
  ).toEqual([
    ["Base/1", "Quick/1", 3, "faster"],
    ["Base/2", "Quick/2", 3, "faster"],
    ["Base/1", "Slow/1", 0.66667, "slower"],
    ["Base/1", "Twin/1", 1, "same"],
    ["Base/1", "Wrong/1", null, "different-results"],
  ]);
  expect(progress[0]).toEqual({ phase: "compiling" });
  expect(progress).toContainEqual({ phase: "measuring", round: 1, rounds: 8 });
  expect(result.benchmarks.at(-1).warnings).toEqual(["different-results"]);
  expect(result.notes).toEqual([/^MinTime/, /^Repetitions/, /7 benchmarks/].map((note) => expect.stringMatching(note)));
});

test("pauses must alternate, and ones that swamp the work rule out a verdict", async () => {
  const { benchmarks, comparisons } = await runner.run(
    benchCpp(`${HEADER}
      #define LOOP(name, body) void name(benchmark::State& s) { for (auto _ : s) { body; } } BENCHMARK(name)->Iterations(200)
      LOOP(Bare, s.PauseTiming(); s.ResumeTiming());
      LOOP(Again, s.PauseTiming(); s.ResumeTiming());
      LOOP(LeftPaused, s.PauseTiming());
      LOOP(NeverPaused, s.ResumeTiming());
      LOOP(EndsPaused, s.PauseTiming())->Iterations(1);
      LOOP(Works, s.PauseTiming(); s.ResumeTiming(); for (int n = 0; n < 300000; ++n) asm volatile(""))->Iterations(50);`),
  );
  expect(benchmarks.map(({ error }) => error?.split(" when")[0])).toEqual([
    undefined,
    undefined,
    "Timing was paused",
    "Timing was resumed",
    "Timing was paused",
    undefined,
  ]);
  const warned = benchmarks.filter(({ warnings }) => warnings.includes("pause-overhead"));
  expect([warned.map(({ name }) => name), comparisons[0].verdict]).toEqual([["Bare", "Again"], "unclear"]);
});

test("a round that runs out of time does not lose the loops before it", async () => {
  const hurried = testRunner({ runSeconds: 3 });
  const source = `#include <unistd.h>
      void Stalls(benchmark::State& state) {
        for (auto _ : state) state.SetIterationTime(1e-3);
        if (state.iterations() > 400) pause();
      }
      BENCHMARK(Stalls)->UseManualTime();`;
  expect(await hurried.run(benchCpp(HEADER + source))).toMatchObject({
    status: "ok",
    benchmarks: [{ ns: 1e6, warnings: ["few-rounds"] }],
    notes: expect.arrayContaining([expect.stringMatching(/did not finish.*Stalls was still running/)]),
  });
});

test("200 benchmarks by 8 builds measures the first of every build, compares them, and says what did not fit", async () => {
  const sweep = benchCpp(QUICK.replace("(Mistake);", "(Mistake)->DenseRange(1, 200);"));
  const matrix = { ...sweep, builds: [..."abcdefgh"].map((label) => ({ label })) };
  const { status, builds, combined } = await testRunner({ runSeconds: 6 }).complete(matrix);
  expect([status, ...builds.map(({ benchmarks }) => benchmarks[0].error)]).toEqual(["ok", ...Array(8).fill(null)]);
  expect(combined.comparisons).toContainEqual(expect.objectContaining({ variant: "Mistake [h]/1" }));
  expect(combined.benchmarks.at(-1).error).toMatch(/did not fit/);
  expect(combined.notes).toContainEqual(expect.stringContaining("not time for all 200 benchmarks"));
});

test("allocation is counted for each operation, and work that nothing uses is called removed", async () => {
  const { benchmarks } = await runner.run(
    benchJava(`int size = 1000;
      @Benchmark public byte[] allocates() { return new byte[size]; }
      @Benchmark public void unused() { Math.sqrt(2); }`),
  );
  expect(benchmarks.map(({ costs }) => costs)).toEqual([
    { source: "jvm", allocatedBytes: expect.closeTo(1016, -2), gcNs: expect.any(Number) },
    { source: "jvm", allocatedBytes: expect.closeTo(0, 0), gcNs: expect.any(Number) },
  ]);
  expect(benchmarks.map(({ warnings }) => warnings.includes("optimised-away"))).toEqual([false, true]);
});

/** Threads spin on those cores for a while, and then it states two times. */
const spinning = (threadCores, first = "") => ({
  "main.cpp": `#include <hotpath_team.h>
int main() {
  ${first}
  hotpath::team_on({${threadCores}}, [](int) { for (const auto end = hotpath::now() + 250'000'000; hotpath::now() < end;); });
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

test("a build whose turn never came is out of time, and has not crashed", async () => {
  const slow = `#include <unistd.h>\n${QUICK.replace("for (auto", "usleep(900000); for (auto")}`;
  const job = {
    ...snippetJob("verify", { source: slow, language: "cpp" }),
    builds: [..."abcde"].map((label) => ({ label })),
  };
  const { builds } = await testRunner({ runSeconds: 3 }).complete(job);
  expect([builds[0].status, builds.at(-1).status]).toEqual(["ok", "time-limit"]);
});
