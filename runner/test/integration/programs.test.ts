import { viewsOf } from "@runner/charts/views";
import { BenchResult } from "@runner/protocol/results";
import { expect, test } from "vitest";
import { testRunner } from "./runners";
import { program, verdictUnlessWarned } from "./snippets";

const runner = testRunner();
const request = (files, builds = [{}]) => program(files, { builds });
const main = (body) => ({ "main.cpp": `#include <hotpath.h>\n#include <cstdio>\nint main() { ${body} }` });

const CPP = {
  "main.cpp": `#include <hotpath.h>
#include <sys/wait.h>
#include <cstdio>
#include <thread>
#include "record.h"
int main() {
  if (fork() == 0) { record(); _exit(0); }
  std::thread(record).join();
  wait(nullptr);
  for (int round = 0; round < 3; ++round) { hotpath::time("Slow/8", 30); hotpath::time("Quick/8", 10); }
  hotpath::checksum("Slow/8", 7);
  hotpath::checksum("Quick/8", 7);
  hotpath::Plot{"Rate", "Batch", "Messages"}.add("ring", 2, 5.5);
  std::puts("done");
}`,
  "record.h": "void record();",
  "record.cpp": `#include "hotpath.h"
void record() { hotpath::Latency hop("Hop"); for (int ns = 1; ns <= 1000; ++ns) hop.record(ns); hop.report(); }`,
};
const JAVA = {
  "Main.java": `import hotpath.Report;
public class Main {
  public static void main(String[] args) throws Exception {
    Thread other = new Thread(Hops::record);
    other.start();
    Hops.record();
    other.join();
    for (int round = 0; round < 3; round++) { Report.time("Slow/8", 30); Report.time("Quick/8", 10); }
    Report.checksum("Slow/8", 7);
    Report.checksum("Quick/8", 7);
    new Report.Plot("Rate", "Batch", "Messages").add("ring", 2, 5.5);
    System.out.println("done");
  }
}`,
  "Hops.java": `class Hops {
  static void record() {
    var hop = new org.HdrHistogram.Histogram(3);
    for (int ns = 1; ns <= 1000; ns++) hop.recordValue(ns);
    hotpath.Report.latency("Hop", hop);
  }
}`,
};

test.each([
  ["gcc-16", CPP],
  ["clang-23", CPP],
  ["jdk-25", JAVA],
])("a program of several files reports times, series and histograms, with %s", async (toolchain, files) => {
  const result = BenchResult.parse(await runner.run(request(files, [{ toolchain }])));
  expect(result).toMatchObject({
    status: "ok",
    output: "done\n",
    benchmarks: [{ family: "Slow", args: "8", ns: 30, checksum: "7" }, { ns: 10 }],
    comparisons: [{ speedup: 3, verdict: verdictUnlessWarned("faster", result) }],
    plots: [{ title: "Rate", x: "Batch", y: "Messages", series: [{ name: "ring", points: [{ x: 2, y: 5.5 }] }] }],
    latencies: [{ name: "Hop", count: 2000 * result.method?.processes, meanNs: 500.5, maxNs: 1000 }],
  });
  expect(result.latencies[0].percentiles).toContainEqual({ percentile: 99, ns: 990, low: 990, high: 990 });
});

test("bars keep their order, and are drawn and tabled against their budget", async () => {
  const files = main(
    'hotpath::Bars bars{"Steps", "Ticks", 300}; bars.add("b", 500); bars.add("a", 1); bars.add("a", 3);',
  );
  const result = BenchResult.parse(await runner.run(request(files)));
  const [view] = viewsOf(result);
  expect(view.table()).toEqual([
    ["series", "Ticks", "low", "high"],
    ["b", 500, 500, 500],
    ["a", 2, 1, 3],
  ]);
  expect(view.chart({})).toMatchObject({
    rows: ["b: 500", "a: 2"],
    rule: [{ x: 300 }, { x: 300 }],
    series: [{ slot: 0 }, { slot: 1 }],
  });
});

test("builds of a program are combined, each with its own output", async () => {
  const files = main(
    'hotpath::time("A", N); hotpath::time("A", N); hotpath::Plot{"t", "x", "y"}.add("s", 1, N); std::printf("%d", N);',
  );
  const { builds, combined } = await runner.complete(request(files, [{ flags: "-DN=4" }, { flags: "-DN=2" }]));
  expect(builds.map(({ output }) => output)).toEqual(["4", "2"]);
  expect(combined.comparisons).toMatchObject([{ speedup: 2, verdict: verdictUnlessWarned("faster", combined) }]);
  expect(combined.plots[0].series.map(({ name }) => name)).toEqual(["s [-DN=4]", "s [-DN=2]"]);
});

test("a build that fails silently is not quoted as saying what another build said", async () => {
  const files = main('if (N == 1) std::puts("all is well"); else return 3;');
  const { combined } = await runner.complete(request(files, [{ flags: "-DN=1" }, { flags: "-DN=2" }]));
  expect(combined).toMatchObject({ status: "crashed", message: expect.stringMatching(/status 3: see its output/) });
});

test.each([
  ["reports nothing", main("std::getchar();"), { status: "ok", notes: [expect.stringContaining("run once")] }],
  [
    "fails",
    main('std::puts("why"); return 3;'),
    { status: "crashed", message: expect.stringMatching(/status 3, after printing: why$/), output: "why\n" },
  ],
  ["crashes", main("*(volatile int*)8 = 1;"), { status: "crashed", message: expect.stringContaining("SIGSEGV") }],
  [
    "reports without end",
    main('for (;;) hotpath::time("A", 1);'),
    { status: "output-limit", message: expect.stringContaining("10000 times") },
  ],
  [
    "reports nonsense",
    main('hotpath::time("A", -1);'),
    { status: "crashed", message: expect.stringContaining("negative time") },
  ],
  ["has no main", { "a.cpp": "int f();" }, { status: "compile-error", message: expect.stringContaining("main") }],
  [
    "has no main in Java",
    { "A.java": "class A {}" },
    { status: "compile-error", message: expect.stringContaining("main") },
  ],
  [
    "has a slip in its second file",
    { ...main(""), "b.cpp": "\nint b = c;" },
    { message: expect.stringContaining("Line 2 of b.cpp") },
  ],
])("a program that %s is told so", async (_what, files, outcome) => {
  expect(await runner.run(request(files))).toMatchObject(outcome);
});

test("a program reads its data as it was given, marks points, and has Boost", async () => {
  const code = `#include <hotpath.h>
#include <boost/crc.hpp>
#include <fstream>
#include <iostream>
int main() {
  std::cout << std::ifstream("/data/in.csv").rdbuf() << std::ofstream("/data/in.csv").good() << boost::crc_32_type()();
  hotpath::Plot{"Trades", "Day", "Price"}.mark("Buy", 1, 2);
}`;
  const result = await runner.run(request({ "main.cpp": code, "in.csv": "1\u00A0000\r\n" }));
  expect([result.output, result.plots[0].series[0].marks]).toEqual(["1\u00A0000\n00", true]);
  expect(viewsOf(result)[0].chart({}).series[0]).not.toHaveProperty("line");
  const over = await runner.run(request({ "main.cpp": code, "in.csv": "1".repeat(2 ** 20 + 1) }));
  expect(over.message).toMatch(/data is over the limit of 1 MiB/);
});
