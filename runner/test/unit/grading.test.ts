import { scoreOf } from "@runner/course/scores";
import { failingInput } from "@runner/grading/transcripts";
import { gradeOf, isSettled, timingOf } from "@runner/statistics/grades";
import fc from "fast-check";
import { expect, test } from "vitest";

const GOALS = { pass: 2, stretch: 4 };

test.each([
  [1, 1.9, "too-slow", true],
  [1.9, 2.1, "unclear", false],
  [2, 3, "pass", true],
  [3, 5, "pass", false],
  [4, 5, "stretch", true],
])("an interval from %d to %d is %s", (low, high, grade, settled) => {
  expect([gradeOf({ low, high, ...GOALS }), isSettled({ low, high, ...GOALS })]).toEqual([grade, settled]);
});

test("drift that both players share, and a few wild rounds, change no grade", () => {
  const round = fc.record({
    drift: fc.double({ min: 1, max: 5, noNaN: true }),
    noise: fc.double({ min: 0.9, max: 1.1, noNaN: true }),
  });
  const heats = fc.array(fc.array(round, { minLength: 7, maxLength: 7 }), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(heats, fc.constantFrom([1, "too-slow"], [2.8, "pass"], [6, "stretch"]), (all, [truth, grade]) => {
      const turn = (playing) => ({ playing, dealing: 1e6 });
      const rounds = all.map((heat) =>
        heat.map(({ drift, noise }, at) => ({
          original: turn(1e7 * drift * truth),
          attempt: turn(1e7 * drift * (at ? noise : 50)),
        })),
      );
      expect(gradeOf(timingOf(rounds, GOALS))).toBe(grade);
    }),
  );
});

test("a long answer is cut down to where it first differs", () => {
  const list = (change) => `\tfound = ${Array.from({ length: 500 }, (_, at) => (at === 300 ? change : at)).join(", ")}`;
  const { given, expected, got } = failingInput(500, `${list(0)}\tempty = `, list(300), list(-1));
  expect(given).toMatch(/^found = 0, 1, .*39 …\nempty = \(nothing\)$/);
  expect(expected).toMatch(/^found, from item 297 = 297, 298, 299, 300, /);
  expect(got).toMatch(/^found, from item 297 = 297, 298, 299, -1, /);
});

test("another submission never costs a pass, and an undecided one is never a zero", () => {
  const grade = fc.constantFrom("stretch", "pass", "too-slow", "unclear", "wrong", "failed", "not-graded", null);
  const submission = fc.record({ grade, at: fc.nat(10) });
  fc.assert(
    fc.property(
      fc.array(submission, { minLength: 1, maxLength: 4 }),
      submission,
      fc.boolean(),
      (some, another, countLate) => {
        const points = (all) =>
          scoreOf({ kind: "challenge", name: "c", due: 5, points: 7 }, { grades: new Map([["c", all]]) }, { countLate })
            .points;
        if (points(some) === 7) expect(points([...some, another])).toBe(7);
        expect(points([...some, { grade: "unclear", at: 5 }])).not.toBe(0);
        if (!countLate) expect(points([...some, { grade: "pass", at: 6 }])).toBe(points(some));
      },
    ),
  );
});
