import { judgeClaims, claimStatusOf } from "@runner/assembly/evidence";
import { exportView } from "@runner/charts/exports";
import { viewsOf } from "@runner/charts/views";
import { combine, compareBuilds } from "@runner/statistics/builds";
import { gateOnPercentile } from "@runner/statistics/gate";
import { latencyOf } from "@runner/statistics/latency";
import { withNoiseFloor } from "@runner/statistics/noiseFloor";
import { tooShortNote } from "@runner/statistics/notes";
import { compareTail, annotatedLatencies } from "@runner/statistics/tails";
import { meanAndTailSentence } from "@runner/statistics/verdictSentences";
import { describe, expect, test } from "vitest";
import { resultOf, THRESHOLDS } from "../observations";

/** In each process, 5% of the operations are slow. */
function latency(name, usualNs, slowNs, { count = 2000, processes = 8 } = {}) {
  const run = new Map([[usualNs, 0.95 * count]]);
  run.set(slowNs, (run.get(slowNs) ?? 0) + 0.05 * count);
  return latencyOf(name, Array(processes).fill(run));
}

/** A result with these latencies, and rows with these means. */
function measured(latencies, means = {}, { label = "gcc-16", row = {}, ...more } = {}) {
  return compareBuilds([{ ...resultOf(means, label, row), diagnostics: [], latencies, ...more }], undefined);
}

const brief = ({ tails }) => tails.map(({ percentile, speedup, verdict }) => [percentile, speedup, verdict]);
const pairs = ({ tails }) => [...new Set(tails.map(({ baseline, variant }) => `${variant} against ${baseline}`))];
const withRow = (result, name, change) => ({
  ...result,
  benchmarks: result.benchmarks.map((row) => (row.name === name ? { ...row, ...change } : row)),
});

const steadyAndSpiky = [latency("Steady", 100, 100), latency("Spiky", 50, 400)];

describe("tails", () => {
  test("p50, p99 and p99.9 each get a verdict, as far as both have the values", () => {
    expect(brief(measured(steadyAndSpiky))).toEqual([
      [50, 2, "faster"],
      [99, 0.25, "slower"],
      [99.9, 0.25, "slower"],
    ]);
    const sparse = measured([latency("A", 100, 100), latency("B", 100, 100, { count: 200 })]);
    expect(brief(sparse)).toEqual([
      [50, 1, "same"],
      [99, 1, "same"],
    ]);
  });

  test("they are compared at equal arguments, and follow the baseline", () => {
    const result = measured(["A/1", "A/2", "B/1", "B/2", "C/3"].map((name) => latency(name, 10, 20)));
    expect(pairs(result)).toEqual(["B/1 against A/1", "B/2 against A/2"]);
    expect(pairs(compareBuilds([result], "B"))).toEqual(["A/1 against B/1", "A/2 against B/2"]);
  });

  test("several builds are compared with each other, or within each, under their rows' names", () => {
    const builds = ["old", "new"].map((label) =>
      measured([latency("A/1", 10, 20), latency("B/1", 10, 20)], { "A/1": 10, "B/1": 10 }, { label }),
    );
    expect(pairs(combine(builds))).toEqual(["A [new]/1 against A [old]/1", "B [new]/1 against B [old]/1"]);
    expect(pairs(compareBuilds(builds, 1))[0]).toBe("A [old]/1 against A [new]/1");
    expect(pairs(compareBuilds(builds, "B"))).toEqual(["A [old]/1 against B [old]/1", "A [new]/1 against B [new]/1"]);
  });

  test.each([
    ["checksums differ", { checksum: "2" }],
    ["the work was optimised away", { warnings: ["optimised-away"] }],
  ])("there are none where %s", (_why, change) => {
    const sound = measured(steadyAndSpiky, { Steady: 100, Spiky: 70 }, { row: { checksums: ["1"] } });
    const spoilt = withRow(sound, "Spiky", change);
    for (const baseline of ["Steady", "Spiky"]) expect(compareBuilds([spoilt], baseline).tails).toEqual([]);
    expect(pairs(combine([sound, { ...spoilt, label: "new" }]))).toEqual(["Steady [new] against Steady [gcc-16]"]);
  });

  test.each([
    ["a busy machine", steadyAndSpiky.map((each) => ({ ...each, warnings: ["noisy-machine"] }))],
    ["too few cores", steadyAndSpiky.map((each) => ({ ...each, warnings: ["too-few-cores"] }))],
    ["two processes", [latency("A", 100, 100, { processes: 2 }), latency("B", 50, 400, { processes: 2 })]],
  ])("%s leaves every verdict unclear", (_why, latencies) => {
    expect(new Set(measured(latencies).tails.map(({ verdict }) => verdict))).toEqual(new Set(["unclear"]));
  });

  test("on a busy machine, benchmarks of one thread lose only the percentiles that its pauses reach", () => {
    const pauses = Array.from({ length: 5000 }, (_, at) => ({ afterNs: at * 2e4, ns: 1e6 }));
    const latencies = steadyAndSpiky.map((each) => withNoiseFloor(each, { runningNs: 1e8, pauses }));
    const verdictsWith = (threads) => {
      const row = { threads, warnings: new Set(["noisy-machine"]) };
      return measured(latencies, { Steady: 100, Spiky: 70 }, { row, clockNs: 20 }).tails.map(({ verdict }) => verdict);
    };
    expect(verdictsWith(1)).toEqual(["faster", "slower", "unclear"]);
    expect(verdictsWith(2)).toEqual(["unclear", "unclear", "unclear"]);
  });

  test("operations quicker than the clock are not called the same, but their stalls still count", () => {
    const result = measured([latency("A", 30, 30), latency("B", 30, 900)], {}, { clockNs: 25 });
    expect(result.tails.map(({ verdict }) => verdict)).toEqual(["unclear", "slower", "slower"]);
    expect(tooShortNote(result)).toMatch(/^A, B: one operation is too short to time alone/);
    expect(tooShortNote({ ...result, clockNs: 10 })).toBeUndefined();
  });

  test("the sentence says both where the mean and the tail disagree", () => {
    const sentenceFor = (spikyNs) => {
      const { comparisons, tails } = measured(steadyAndSpiky, { Steady: 100, Spiky: spikyNs });
      return meanAndTailSentence(comparisons[0], tails);
    };
    expect(sentenceFor(50)).toBe(
      "Compared with Steady, Spiky is 2.0x faster (between 2.0 and 2.0) on average, " +
        "but 4.0x slower (between 4.0 and 4.0) at p99.9.",
    );
    expect(sentenceFor(100)).toMatch(/just as fast .* on average, but 4.0x slower/);
    expect(sentenceFor(200)).toBe("Spiky is 2.0x slower than Steady, between 2.0 and 2.0.");
  });
});

describe("the interval at p99, by simulation", () => {
  const TRIALS = 200;

  /** Park and Miller's generator. */
  const generator = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const normal = (random) => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

  const SHAPES = {
    smooth: (random) => 1000 * Math.exp(0.5 * normal(random)),
    heavy: (random) => 1000 / Math.sqrt(random()),
    // Exactly 1% stall, so a run's p99 falls on either side of the cliff by chance.
    cliff: (random) => (random() < 0.01 ? 50_000 : 1000) * (1 + 0.05 * random()),
  };

  /** Eight pairs of processes, the first three times as long. Each pair shares a drift, and each process has its own. */
  function simulate({ shape, counts, factor }) {
    const random = generator(20261225);
    return Array.from({ length: TRIALS }, () => {
      const drifts = Array.from({ length: 8 }, () => 0.1 * normal(random));
      const latencies = counts.map((count, side) => {
        const runs = drifts.map((drift, process) => {
          const scale = (side === 1 ? factor : 1) * Math.exp(drift + 0.08 * normal(random));
          const buckets = new Map();
          for (let left = process === 0 ? 3 * count : count; left > 0; left--) {
            const ns = 10 * Math.round((scale * SHAPES[shape](random)) / 10);
            buckets.set(ns, (buckets.get(ns) ?? 0) + 1);
          }
          return buckets;
        });
        return latencyOf(`Side ${side}`, runs);
      });
      return compareTail(...annotatedLatencies({ benchmarks: [], latencies }), 99, THRESHOLDS);
    });
  }
  const shareOf = (tails, matches) => tails.filter(matches).length / tails.length;

  test.each([
    ["smooth", [100, 100]],
    ["smooth", [600, 600]],
    ["heavy", [100, 100]],
    ["heavy", [100, 1000]],
    ["cliff", [300, 300]],
  ])("identical %s tails, with %j values a process, are wrong at most 1 time in 20", (shape, counts) => {
    const tails = simulate({ shape, counts, factor: 1 });
    expect(shareOf(tails, ({ verdict }) => verdict === "faster" || verdict === "slower")).toBeLessThanOrEqual(0.05);
    expect(shareOf(tails, ({ low, high }) => low <= 1 && high >= 1)).toBeGreaterThanOrEqual(0.95);
  });

  test.each([
    ["smooth", [100, 100]],
    ["heavy", [600, 600]],
  ])("a planted 2x in a %s tail, with %j values a process, is found 9 times in 10", (shape, counts) => {
    const tails = simulate({ shape, counts, factor: 2 });
    expect(shareOf(tails, ({ verdict }) => verdict === "slower")).toBeGreaterThanOrEqual(0.9);
    expect(shareOf(tails, ({ low, high }) => low <= 0.5 && high >= 0.5)).toBeGreaterThanOrEqual(0.95);
  });
});

describe("a gate on a percentile", () => {
  const build = (label, latencies, checksum = "1") =>
    measured(latencies, { A: 100 }, { label, row: { checksums: [checksum] } });
  const before = build("before", [latency("A", 100, 200)]);
  const spiky = build("after", [latency("A", 100, 600)]);
  const saying = (status, words) => ({ status, message: expect.stringContaining(words) });

  test.each([
    ["a slower tail", spiky, 99, { ...saying("rejected", "At p99, A [after] is 3.0x slower"), cause: "slower" }],
    ["the same change at the median", spiky, 50, saying("ok", "Nothing is more than 10% slower at p50.")],
    ["too few values", spiky, 99.99, saying("rejected", "it needs 100,000, and A [before] has 16,000")],
    ["a different answer", build("after", before.latencies, "2"), 99, saying("rejected", "different results")],
    ["no latency", build("after", []), 99, saying("no-benchmarks", "no latency in common")],
    [
      "a busy machine",
      build("after", [{ ...spiky.latencies[0], warnings: ["noisy-machine"] }]),
      99,
      saying("ok", "cannot rule it out"),
    ],
  ])("judges %s", (_what, after, percentile, outcome) => {
    expect(gateOnPercentile([before, after], 10, percentile)).toEqual(outcome);
  });
});

describe("a claim about a tail", () => {
  const result = measured(steadyAndSpiky, { Steady: 100, Spiky: 70 }, { row: { checksums: ["1"] } });
  const slower = { variant: "Spiky", percentile: 99, is: "slower" };

  test.each([
    [slower, result, "holds"],
    [{ ...slower, by: 3 }, result, "holds"],
    [{ ...slower, by: 5 }, result, "fails"],
    [{ ...slower, percentile: 50 }, result, "fails"],
    [{ variant: "Steady", than: "Spiky", percentile: 97.5, is: "faster" }, result, "holds"],
    [{ ...slower, percentile: 99.99 }, result, "unclear"],
    [{ ...slower, variant: "Absent" }, result, "fails"],
    [slower, withRow(result, "Spiky", { warnings: ["noisy-machine"] }), "unclear"],
    [slower, withRow(result, "Spiky", { checksum: "2" }), "fails"],
    [slower, withRow(result, "Steady", { warnings: ["optimised-away"] }), "fails"],
  ])("%j is judged by its verdict (%#)", (tail, bench, standing) => {
    expect(judgeClaims([{ says: "", tail }], { toolchain: "", files: [], bench }).map(claimStatusOf)).toEqual([
      standing,
    ]);
  });
});

describe("the noise floor", () => {
  // A pause of 5 µs in every 200 µs, for a second.
  const idleLoop = {
    runningNs: 1e9,
    pauses: Array.from({ length: 5000 }, (_, at) => ({ afterNs: at * 2e5, ns: 5000 })),
  };
  const floored = (ns) => withNoiseFloor(latency("A", ns, ns, { count: 20_000 }), idleLoop);
  const floorOf = (ns) =>
    [90, 99, 99.99].map((wanted) => floored(ns).floor.find(({ percentile }) => percentile === wanted)?.ns);

  test("a longer operation meets pauses more often, and a long one meets several", () => {
    expect(floorOf(10)).toEqual([10, 10, 10]);
    expect(floorOf(100)).toEqual([100, 100, 5100]);
    expect(floorOf(10_000)).toEqual([10_000, 15_000, 15_000]);
    expect(floorOf(1e6)).toEqual([1_025_000, 1_025_000, undefined]);
  });

  test("an operation longer than the idle loop has none", () => {
    expect(floored(2e9)).not.toHaveProperty("floor");
  });

  test("it is in the chart and its table, which for benchmarks is called Tail", () => {
    const result = measured([floored(10_000)], {}, { clockNs: 20 });
    expect(viewsOf(result)[0]).toMatchObject({ id: "percentiles", title: "Tail" });
    expect(exportView(result, "svg", "tail")).toContain("Noise floor");
    expect(exportView(result, "csv", "tail")).toContain("A,99,10000,10000,10000,15000,");
  });
});
