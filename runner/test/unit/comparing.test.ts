import { labelsOf } from "@runner/protocol/labels";
import { combine, compareBuilds } from "@runner/statistics/builds";
import { gate } from "@runner/statistics/gate";
import { latencyOf } from "@runner/statistics/latency";
import { sweepOf } from "@runner/statistics/sweeps";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resultOf } from "../observations";

const pairs = ({ comparisons }) => comparisons.map(({ baseline, variant, speedup }) => [baseline, variant, speedup]);

describe("sweeps", () => {
  test("the argument that varies most is swept, and the others name the series", () => {
    const { argument, places } = sweepOf(resultOf({ "A/k:1/n:2": 1, "A/k:1/n:4": 1, "A/k:2/n:8": 1 }).benchmarks);
    expect([argument, places.get("A/k:2/n:8")]).toEqual(["n", { x: 8, series: "A/k:2" }]);
    expect(sweepOf(resultOf({ "A/x": 1, "A/2": 1 }).benchmarks)).toBeUndefined();
  });

  test("a crossover spans the sizes with no sure winner", () => {
    const times = { "A/1": 10, "A/2": 10, "A/4": 10, "A/8": 10, "B/1": 5, "B/2": 9, "B/4": 10, "B/8": 20 };
    expect(resultOf(times).crossovers).toEqual([{ baseline: "A", variant: "B", from: 2, to: 8, becomes: "slower" }]);
  });
});

describe("several builds", () => {
  const builds = [resultOf({ A: 8, B: 4 }, "old"), resultOf({ A: 4, B: 1, C: 1 }, "new")];

  test("each row is compared with its namesake in the first", () => {
    expect(pairs(combine(builds))).toEqual([
      ["A [old]", "A [new]", 2],
      ["B [old]", "B [new]", 4],
    ]);
  });

  test("the baseline can be another build, or a family within each", () => {
    expect(pairs(compareBuilds(builds, 1))[0]).toEqual(["A [new]", "A [old]", 0.5]);
    expect(pairs(compareBuilds(builds, "B"))).toEqual([
      ["B [old]", "A [old]", 0.5],
      ["B [new]", "A [new]", 0.25],
      ["B [new]", "C [new]", 1],
    ]);
  });

  test("labels say what differs, and are always distinct", () => {
    const build = (toolchain, flags) => ({ toolchain, flags, version: "" });
    expect(labelsOf([build("gcc-16", ""), build("gcc-16", "-O3")])).toEqual(["default flags", "-O3"]);
    expect(labelsOf([build("gcc-16", "-O3"), build("gcc-9", "-O3")])).toEqual(["gcc-16", "gcc-9"]);
    const word = fc.constantFrom("a", "b", "a #2");
    const described = fc.record({
      toolchain: word,
      flags: word,
      version: word,
      label: fc.option(word, { nil: undefined }),
    });
    fc.assert(fc.property(fc.array(described), (all) => new Set(labelsOf(all)).size === all.length));
  });
});

test.each([
  ["a sure loss", resultOf({ A: 120 }, "after"), { status: "rejected", cause: "slower" }],
  [
    "a loss within the allowance",
    resultOf({ A: 108 }, "after"),
    { status: "ok", message: "Nothing is more than 10% slower." },
  ],
  [
    "noise",
    resultOf({ A: [90, 160, 100, 150].map((ns) => Array(10).fill(ns)) }, "after"),
    { status: "ok", message: expect.stringContaining("cannot rule it out") },
  ],
  [
    "a different answer",
    resultOf({ A: 1 }, "after", { checksums: ["2"] }),
    { status: "rejected", message: expect.stringContaining("different results") },
  ],
  ["a renamed benchmark", resultOf({ B: 1 }, "after"), { status: "no-benchmarks" }],
  ["a failed benchmark", resultOf({ A: 1 }, "after", { error: "no" }), { status: "crashed" }],
])("the gate judges %s", (_what, after, outcome) => {
  expect(gate(combine([resultOf({ A: 100 }, "before", { checksums: ["1"] }), after]), 10)).toMatchObject(outcome);
});

describe("latencies", () => {
  // From numpy.percentile(arange(1, 100001), ..., method="inverted_cdf").
  test("percentiles are NumPy's, up to p99.99", () => {
    const { percentiles } = latencyOf("a", [new Map(Array.from({ length: 100_000 }, (_, index) => [index + 1, 1]))]);
    const found = [50, 99, 99.99].map((wanted) => percentiles.find(({ percentile }) => percentile === wanted).ns);
    expect(found).toEqual([50000, 99000, 99990]);
  });

  test("a percentile needs ten values beyond it", () => {
    expect(latencyOf("a", [new Map([[5, 1000]])]).percentiles.at(-1).percentile).toBe(99);
  });

  test("bins hold every value once, and the runs' range holds each percentile", () => {
    const run = fc
      .array(fc.tuple(fc.nat(1e9), fc.integer({ min: 1, max: 1e5 })), { minLength: 1 })
      .map((all) => new Map(all));
    fc.assert(
      fc.property(fc.array(run, { minLength: 1, maxLength: 4 }), (runs) => {
        const { bins, count, percentiles } = latencyOf("a", runs);
        expect(bins.reduce((sum, bin) => sum + bin.count, 0)).toBe(count);
        expect(percentiles.filter(({ ns, low, high }) => ns < low || ns > high)).toEqual([]);
      }),
    );
  });
});
