import fc from "fast-check";
import { expect, test } from "vitest";
import { chartModel, fractionOf } from "../src/chart/model";
import { headlines } from "../src/experiment/headlines";
import { predict } from "../src/figures/predictor";

const row = (family, args, ns) => ({ name: `${family}/${args}`, family, args, ns, low: ns * 0.9, high: ns * 1.2 });

test("every point and interval is inside its chart", () => {
  const rows = fc.tuple(
    fc.constantFrom("A", "B"),
    fc.oneof(fc.nat(1e6).map(String), fc.constant("")),
    fc.double({ min: 1e-6, max: 1e10, noNaN: true }),
  );
  fc.assert(
    fc.property(fc.array(rows, { minLength: 1 }), fc.boolean(), (all, logX) => {
      const { series, time, position } = chartModel(
        all.map((each) => row(...each)),
        { logX },
      );
      const fractions = series
        .flatMap(({ points }) => points)
        .flatMap((point) => [
          fractionOf(time, point.low),
          fractionOf(time, point.high),
          fractionOf(position, point.position),
        ]);
      expect(fractions.filter((fraction) => !(fraction >= -1e-9 && fraction <= 1 + 1e-9))).toEqual([]);
    }),
  );
});

test("one numeric argument makes lines, anything else bars, and the baseline has the first colour", () => {
  const lines = chartModel([row("A", "size:1", 5), row("A", "size:2", 5000), row("B", "size:1", 5)], {}, "B");
  expect([lines.kind, lines.unit, lines.series.map(({ slot }) => slot)]).toEqual(["lines", "µs", [1, 0]]);
  expect(chartModel([row("A", "1/2", 5), row("A", "1/3", 5)], {}).kind).toBe("bars");
});

test("a sweep's headlines never leave out a wrong answer or a loss", () => {
  const comparisons = [
    ["faster", 2],
    ["faster", 5],
    ["same", 1],
    ["slower", 0.5],
    ["different-results", null],
  ];
  const picked = headlines(comparisons.map(([verdict, speedup]) => ({ verdict, speedup })));
  expect(picked.map(({ speedup }) => speedup)).toEqual([null, 5, 0.5]);
});

test.each([
  ["TTTNTTTNTTTN", 4],
  ["TNTNTNTN", 8],
  ["TTTTNNNN", 3],
])("a two-bit counter gets %s wrong %i times", (pattern, misses) => {
  const steps = predict([...pattern].map((letter) => letter === "T"));
  expect(steps.filter(({ taken, guessedTaken }) => taken !== guessedTaken)).toHaveLength(misses);
});
