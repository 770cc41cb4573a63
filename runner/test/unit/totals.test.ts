import { lengthMatters } from "@runner/statistics/agreement";
import { estimateSpeedup, estimateTime } from "@runner/statistics/intervals";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededNormal } from "../observations";

const loop = fc.record({ ns: fc.double({ min: 0.5, max: 1e9, noNaN: true }), operations: fc.integer({ min: 1 }) });
const pairs = fc.array(fc.tuple(loop, loop), { minLength: 1, maxLength: 8 });

test("a time is all of the time over all of the operations, however large one part is", () => {
  const loops = [
    { ns: 10, operations: 900 },
    { ns: 10, operations: 99 },
    { ns: 20_010, operations: 1 },
  ];
  expect(estimateTime(loops).value).toBe(30);
});

test("swapping baseline and variant mirrors the interval, which covers its own value", () => {
  fc.assert(
    fc.property(pairs, (all) => {
      const forward = estimateSpeedup(all);
      const backward = estimateSpeedup(all.map(([baseline, variant]) => [variant, baseline]));
      expect(Math.log(forward.low) + Math.log(backward.high)).toBeCloseTo(0, 6);
      expect(forward.low <= forward.value && forward.value <= forward.high).toBe(true);
    }),
  );
});

test("with one long loop and seven short, the interval holds the truth 95 times in 100", () => {
  const normal = seededNormal(11);
  const covered = Array.from({ length: 3000 }, () => {
    const all = [500, 60, 60, 60, 60, 60, 60, 60].map((operations) => {
      const drift = Math.exp(0.1 * normal());
      return [2, 1].map((ns) => ({ ns: ns * drift * Math.exp(0.02 * normal()), operations }));
    });
    const { low, high } = estimateSpeedup(all);
    return low <= 2 && 2 <= high;
  });
  expect(covered.filter(Boolean).length / covered.length).toBeGreaterThan(0.94);
});

test.each([
  ["nothing depends on length", [1, 1], 0, 0.04],
  ["the variant costs 10% more in a long loop", [1, 1.1], 0.95, 1],
  ["both cost twice as much in a long loop", [2, 2], 0.95, 1],
])("long and short loops are seen to disagree as often as they should when %s", (_what, factors, least, most) => {
  const normal = seededNormal(5);
  const found = Array.from({ length: 1000 }, () => {
    const drift = Array.from({ length: 8 }, () => Math.exp(0.05 * normal()));
    const times = (factor) => drift.map((ns, pass) => ns * (pass === 0 ? factor : 1) * Math.exp(0.007 * normal()));
    return lengthMatters(factors.map(times));
  });
  const share = found.filter(Boolean).length / found.length;
  expect(share).toBeGreaterThanOrEqual(least);
  expect(share).toBeLessThanOrEqual(most);
});
