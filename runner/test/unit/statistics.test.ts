import { meanInterval, quantile } from "@runner/statistics/intervals";
import { allowsLatency, allowsTime, refuteLatency, refuteSameResults, refuteTime } from "@runner/statistics/claims";
import { verdictOf } from "@runner/statistics/verdicts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { observed, resultOf, steady, summarise, THRESHOLDS } from "../observations";

const time = fc.double({ min: 0.5, max: 1e9, noNaN: true });

const compared = (...observations) => summarise(observations, THRESHOLDS).comparisons[0];

describe("intervals", () => {
  // From scipy.stats.ttest_1samp(values, 0).confidence_interval().
  test("the mean's interval is SciPy's", () => {
    const { low, high } = meanInterval([1.2, 0.7, 1.9, 1.1]);
    expect(low).toBeCloseTo(0.4307, 3);
    expect(high).toBeCloseTo(2.0193, 3);
  });

  // From scipy.stats.t.ppf(0.975, n - 1).
  test.each(
    [
      12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.306, 2.2622, 2.2281, 2.201, 2.1788, 2.1604, 2.1448,
      2.1314,
    ].map((t, index) => [index + 2, t]),
  )("Student's t for %i values is SciPy's", (count, t) => {
    const values = Array.from({ length: count }, (_, index) => index);
    const { value, high } = meanInterval(values);
    expect((high - value) / Math.sqrt((count + 1) / 12)).toBeCloseTo(t, 3);
  });

  // From numpy.quantile.
  test("quantiles are NumPy's", () => {
    const found = [0, 0.25, 0.5, 0.9, 1].map((share) => quantile([3, 1, 4, 1, 5, 9, 2, 6], share));
    expect(found).toEqual([1.0, 1.75, 3.5, 6.9, 9.0].map((each) => expect.closeTo(each, 9)));
  });
});

test.each([
  [1.031, 1.2, "faster"],
  [1.02, 1.2, "unclear"],
  [0.5, 0.97, "slower"],
  [0.96, 1.04, "same"],
  [0.9, 1.04, "unclear"],
])("an interval from %f to %f is %s", (low, high, verdict) => {
  expect(verdictOf({ value: low, low, high }, THRESHOLDS)).toBe(verdict);
});

describe("comparisons", () => {
  test("drift that hits both benchmarks cancels", () => {
    fc.assert(
      fc.property(fc.array(fc.array(time, { minLength: 2 }), { minLength: 3 }), (drift) => {
        const doubled = drift.map((times) => times.map((ns) => 2 * ns));
        expect(compared(observed("A", doubled), observed("B", drift))).toMatchObject({
          speedup: expect.closeTo(2, 3),
          low: expect.closeTo(2, 3),
          high: expect.closeTo(2, 3),
          verdict: "faster",
        });
      }),
    );
  });

  test("different checksums withhold the speed-up", () => {
    const comparison = compared(
      observed("A", steady(9), { checksums: ["1"] }),
      observed("B", steady(1), { checksums: ["2"] }),
    );
    expect(comparison).toMatchObject({ verdict: "different-results", speedup: null });
  });

  test("a variant that is right only the first time is caught", () => {
    const comparison = compared(
      observed("A", steady(9), { checksums: ["1"] }),
      observed("B", steady(1), { checksums: ["1", "2"] }),
    );
    expect(comparison.verdict).toBe("different-results");
  });

  test.each([
    ["under any real time", 0.05, {}, true],
    ["at an empty loop's time, far ahead, with no checksum", 0.3, {}, true],
    ["at a slow machine's empty loop's time", 1.1, {}, true],
    ["far ahead, but slower than any empty loop", 2, {}, false],
    ["at an empty loop's time, but with the right checksum", 0.3, { checksums: ["1"] }, false],
    ["quick for each of many operations", 0.05, { operations: 1000 }, false],
  ])("a benchmark %s", (_what, ns, more, removed) => {
    const { benchmarks, comparisons } = summarise(
      [observed("A", steady(900)), observed("B", steady(ns), more)],
      THRESHOLDS,
    );
    expect([benchmarks[1].warnings.includes("optimised-away"), comparisons[0].speedup === null]).toEqual([
      removed,
      removed,
    ]);
  });

  test("waiting for a core is said, and leaves threads without a verdict", () => {
    const verdicts = [1, 2].map((threads) => {
      const rows = [observed("A", steady(9), { threads, disturbed: 20 }), observed("B", steady(1), { threads })];
      const { benchmarks, comparisons } = summarise(rows, THRESHOLDS);
      expect(benchmarks.map(({ warnings }) => warnings)).toEqual([["noisy-machine"], []]);
      return comparisons[0].verdict;
    });
    expect(verdicts).toEqual(["faster", "unclear"]);
  });

  test("two processes are too few for a verdict", () => {
    const { benchmarks, comparisons } = summarise(
      [observed("A", steady(9, 2)), observed("B", steady(1, 2))],
      THRESHOLDS,
    );
    expect(comparisons[0].verdict).toBe("unclear");
    expect(benchmarks[0].warnings).toEqual(["few-rounds"]);
  });

  test("only equal arguments are compared, against the chosen baseline", () => {
    const rows = ["A", "B"].flatMap((family) => ["1", "2"].map((args) => observed(family, steady(5), { args })));
    const pairs = summarise(rows, THRESHOLDS, "B").comparisons.map(({ baseline, variant }) => [baseline, variant]);
    expect(pairs).toEqual([
      ["B/1", "A/1"],
      ["B/2", "A/2"],
    ]);
  });
});

describe("claims", () => {
  const run = summarise([observed("A", steady(6), { checksums: ["1"] }), observed("B", steady(2))], THRESHOLDS);

  test("a claim about time needs the whole interval", () => {
    expect(refuteTime({ variant: "B", is: "faster", by: 2 }, run)).toBeUndefined();
    expect(refuteTime({ variant: "B", is: "faster", by: 4 }, run)).toContain("3.0x faster");
    expect(refuteTime({ variant: "B", is: "slower" }, run)).toBeDefined();
    expect(refuteTime({ variant: "B", is: "same", by: 1.5 }, run)).toBeDefined();
    expect(refuteTime({ variant: "C", is: "faster" }, run)).toContain("no C");
  });

  test.each([
    [{ is: "faster", by: 3 }, true],
    [{ is: "faster", by: 20 }, false],
    [{ is: "slower" }, false],
    [{ is: "same", by: 3 }, true],
    [{ is: "same" }, false],
  ])("a noisy speed-up of about 3 does not show %o, and leaves room for it: %s", (claim, allowed) => {
    const noisy = resultOf({ A: 6, B: [1.6, 1.9, 2.1, 2.5].map((ns) => Array(10).fill(ns)) });
    expect(refuteTime({ variant: "B", ...claim }, noisy)).toBeDefined();
    expect(allowsTime({ variant: "B", ...claim }, noisy)).toBe(allowed);
  });

  test.each([
    [5, true],
    [9, false],
  ])("percentiles that are 2 to 8 times apart do not show %dx, and leave room for it: %s", (by, allowed) => {
    const histogram = (name, low, high) => ({ name, percentiles: [{ percentile: 50, low, high }] });
    const measured = { latencies: [histogram("A", 40, 80), histogram("B", 10, 20)] };
    const claim = { of: "A", exceeds: "B", percentile: 50, by };
    expect(refuteLatency(claim, measured)).toContain("as low as 40");
    expect(allowsLatency(claim, measured)).toBe(allowed);
  });

  test("a run with too few rounds supports no claim", () => {
    const short = summarise([observed("A", [[5]]), observed("B", [[5]])], THRESHOLDS);
    expect(refuteTime({ variant: "B", is: "same", by: 1.5 }, short)).toContain("few-rounds");
  });

  test("equal results cannot be claimed without checksums", () => {
    expect(refuteSameResults(run)).toBe("B reports no checksum");
  });
});
