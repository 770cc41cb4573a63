import { expect, test } from "vitest";
import { keyComparisons } from "../src/results/keyComparisons";
import { predict } from "../src/figures/predictor";

test("a sweep's headlines never leave out a wrong answer or a loss", () => {
  const comparisons = [
    ["faster", 2],
    ["faster", 5],
    ["same", 1],
    ["slower", 0.5],
    ["different-results", null],
  ];
  const picked = keyComparisons(comparisons.map(([verdict, speedup]) => ({ verdict, speedup })));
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
