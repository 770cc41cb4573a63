import { snippetJob } from "@runner/jobs/runner";
import { expect, test } from "vitest";
import { testRunner } from "./runners";
import { javaClass, QUICK } from "./snippets";

const runner = testRunner();
const run = (kind, source, more = {}) => runner.run(snippetJob(kind, { source, language: "java", ...more }));

test("a main, groups, threads and nested states run, with rows keyed by parameter", async () => {
  const result = await run(
    "verify",
    javaClass(`@State(Scope.Group) public static class Slot { final java.util.concurrent.BlockingQueue<Integer> queue = new java.util.concurrent.ArrayBlockingQueue<>(1); }
      @State(Scope.Benchmark) public static class Sized { @Param({"1", "2"}) int size; }
      @Benchmark @Group("pipe") public Integer take(Slot slot) throws InterruptedException { return slot.queue.take(); }
      @Benchmark @Group("pipe") public void put(Slot slot) throws InterruptedException { slot.queue.put(1); }
      @Benchmark @Threads(2) public\u00A0int shared(Sized sized) { return sized.size; }
      public static void main(String[] args) { System.exit(9); }`),
  );
  expect(result.benchmarks.map(({ name, threads, error }) => [name, threads, error]).sort()).toEqual([
    ["pipe", 2, null],
    ["shared/size:1", 2, null],
    ["shared/size:2", 2, null],
  ]);
  expect(result.notes).toEqual([expect.stringContaining("fitted"), expect.stringContaining("main method")]);
});

test("sample and single-shot modes give the time of one call, and a batch keeps its size", async () => {
  const { benchmarks, notes } = await run(
    "bench",
    javaClass(`int calls;
      @Setup(Level.Iteration) public void reset() { calls = 0; }
      @Benchmark @BenchmarkMode(Mode.SampleTime) @Warmup(iterations = 99, time = 99)
      public void sampled() throws Exception { Thread.sleep(1); }
      @Benchmark @BenchmarkMode(Mode.SingleShotTime) @Measurement(batchSize = 50)
      public void batched() throws Exception { if (++calls > 50) throw new Error("too many"); Thread.sleep(1); }`),
  );
  // Sleeps are never shorter than asked, so the whole batch would be 50 ms or more.
  expect(benchmarks.map(({ ns }) => ns >= 1e6 && ns < 50e6)).toEqual([true, true]);
  expect(notes.join()).toMatch(/whichever mode.*one call of a batch/);
});

test("a fork that asks for the interpreter is warned of, and only that one", async () => {
  const members = '@Benchmark public void usual() {} @Benchmark @Fork(jvmArgs = "-Xint") public void slow() {}';
  expect((await run("verify", javaClass(members))).benchmarks.map(({ warnings }) => warnings)).toEqual([
    [],
    ["unoptimised-build"],
  ]);
});

test.each([
  [QUICK, /looks like C\+\+/],
  [javaClass("String name = “x”;"), /Line 3 has a curly quote/],
])("a mishap of pasting is named (%#)", async (source, message) => {
  expect(await run("bench", source)).toMatchObject({
    status: "compile-error",
    message: expect.stringMatching(message),
  });
});

test("builds take turns, fork by fork", async () => {
  const content = javaClass(
    '@Benchmark public void work() throws Exception { Thread.sleep(Integer.getInteger("ms")); }',
  );
  const builds = [{ flags: "-Dms=1" }, { flags: "-Dms=2" }];
  const { combined } = await runner.complete({
    kind: "bench",
    files: [{ name: "A.java", content }],
    libraries: [],
    builds,
  });
  expect(combined.comparisons).toMatchObject([
    { baseline: "work [-Dms=1]", variant: "work [-Dms=2]", speedup: expect.any(Number) },
  ]);
  expect(combined.benchmarks[1].ns).toBeGreaterThanOrEqual(2e6);
});
