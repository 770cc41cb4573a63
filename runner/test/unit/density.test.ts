import { densityOf } from "@runner/statistics/density";
import fc from "fast-check";
import { expect, test } from "vitest";

test("a violin has a waist between two crowds", () => {
  const crowd = (centre) => Array.from({ length: 100 }, (_, at) => centre + at / 100);
  const near = (place) => densityOf([...crowd(0), ...crowd(10)]).find(({ at }) => at >= place).density;
  expect([near(0.5) > 0.9, near(5.5) < 0.3, near(10.5) > 0.9]).toEqual([true, true, true]);
});

test("it stays within its values, and peaks at 1", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 0, max: 1e9 }), { minLength: 2 }), (values) => {
      const shape = densityOf(values);
      expect([shape[0].at, shape.at(-1).at]).toEqual([Math.min(...values), Math.max(...values)]);
      expect(Math.max(...shape.map(({ density }) => density))).toBe(1);
    }),
  );
  expect(densityOf([3, 3, 3])).toEqual([]);
});
