import { scoreOf } from "@runner/course/grades/scores";
import { failingInput } from "@runner/grading/transcripts";
import { readStopwatchLine } from "@runner/grading/stopwatch";
import { TimeUsage } from "@runner/grading/timeUsage";
import { gradeOf, isSettled, needsLongPairs, isPassing, timingOf } from "@runner/statistics/grades";
import { ownNs } from "@runner/statistics/readings";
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

/** A request that kept one core in use for that many milliseconds. */
function reading(ms, rest = {}) {
  const ns = ms * 1e6;
  return { wallNs: ns, ranNs: ns, waitedNs: 0, idleNs: 0, stolenNs: 0, cores: 1, complete: true, ...rest };
}
const heldUp = (ms, byMs) => reading(ms + byMs, { ranNs: ms * 1e6, waitedNs: byMs * 1e6 });
const roundOf = (original, attempt, setUp = reading(1)) => ({
  original: { setUp, run: original },
  attempt: { setUp, run: attempt },
});
const pairsOf = (round, lengths = [64, 7, 7, 7]) =>
  lengths.map((length) => Array.from({ length }, (_, at) => round(at)));
const between = (min, max) => fc.double({ min, max, noNaN: true });
const fourPairsOf = (round) =>
  fc.array(fc.array(round, { minLength: 7, maxLength: 20 }), { minLength: 4, maxLength: 4 });

test("drift that both processes share changes no grade", () => {
  const pairs = fourPairsOf(fc.record({ drift: between(1, 5), noise: between(0.95, 1.05) }));
  fc.assert(
    fc.property(pairs, fc.constantFrom([1, "too-slow"], [2.8, "pass"], [6, "stretch"]), (all, [truth, grade]) => {
      const rounds = all.map((pair) =>
        pair.map(({ drift, noise }) => roundOf(reading(10 * drift * truth), reading(10 * drift * noise))),
      );
      expect(gradeOf(timingOf(rounds, GOALS))).toBe(grade);
    }),
  );
});

test("the speed-up is all of the original's time over all of the attempt's", () => {
  const pairs = pairsOf((at) => roundOf(reading(10), reading(at === 4 ? 96 : 1)), [10, 10, 10, 10]);
  const timing = timingOf(pairs, GOALS);
  expect(timing).toMatchObject({ speedup: expect.closeTo(100 / 105, 4), originalNs: 10e6, attemptNs: 10.5e6 });
  expect(gradeOf(timing)).toBe("too-slow");
});

test("a large cost that only the long pair meets is never a pass, and calls for more long pairs", () => {
  fc.assert(
    fc.property(fc.integer({ min: 7, max: 63 }), between(330, 1e5), (when, cost) => {
      const pairs = pairsOf((at) => roundOf(reading(10), reading(at === when ? cost : 1)));
      expect([isPassing(gradeOf(timingOf(pairs, GOALS))), needsLongPairs(pairs)]).toEqual([false, true]);
    }),
  );
});

test("however long either process is kept from its core, fast code passes and slow code does not", () => {
  const pairs = fourPairsOf(fc.tuple(between(0, 500), between(0, 500)));
  fc.assert(
    fc.property(pairs, fc.constantFrom(1, 3), (all, truth) => {
      const rounds = all.map((pair) => pair.map(([one, other]) => roundOf(heldUp(10 * truth, one), heldUp(10, other))));
      const timing = timingOf(rounds, GOALS);
      expect([timing.speedup, isPassing(gradeOf(timing))]).toEqual([truth, truth === 3]);
    }),
  );
});

test.each([
  ["sleeping", reading(10, { ranNs: 1e6, idleNs: 10e6 }), 10],
  ["waiting for its own threads", reading(10, { waitedNs: 70e6 }), 10],
  ["waiting for a process that has since ended", reading(10, { ranNs: 1e6, waitedNs: 9e6, complete: false }), 10],
  ["waiting for another program", heldUp(4, 6), 4],
  ["losing its virtual machine's core", reading(10, { ranNs: 4e6, stolenNs: 10e6 }), 4],
])("a process that spends part of 10 ms %s answers for the right part", (_, given, ms) => {
  expect(ownNs(given)).toBe(ms * 1e6);
});

test("slow code is too slow on a quiet machine, and unclear on a busy one", () => {
  const judged = (original, attempt) =>
    gradeOf(
      timingOf(
        pairsOf(() => roundOf(original, attempt)),
        GOALS,
      ),
    );
  expect(judged(reading(10), reading(10))).toBe("too-slow");
  expect(judged(heldUp(10, 10), heldUp(10, 10))).toBe("unclear");

  const onTwoCores = (ms, ranMs, idleMs) =>
    reading(ms, { cores: 2, complete: false, ranNs: ranMs * 1e6, idleNs: idleMs * 1e6 });
  expect(judged(onTwoCores(10, 15, 5), onTwoCores(10, 15, 5))).toBe("too-slow");
  expect(judged(onTwoCores(10, 15, 5), onTwoCores(20, 15, 0))).toBe("unclear");
  // Here the original was the one held up, which must not pass the attempt.
  expect(judged(onTwoCores(25, 15, 0), onTwoCores(10, 15, 5))).toBe("unclear");
});

test.each([
  ["an attempt that never answers", reading(50), reading(29_000), "attempt"],
  ["an original that never answers", reading(29_000), reading(50), "original"],
  ["nobody, when other programs had the core", heldUp(900, 14_000), heldUp(300, 14_000), undefined],
  ["nobody, when the runner stood still", reading(1), reading(5), undefined],
])("the time limit is put down to %s", (_, original, attempt, culprit) => {
  const usage = new TimeUsage();
  usage.add("original", original);
  usage.add("attempt", attempt);
  expect(usage.causeOfTimeout(30)).toBe(culprit);
});

test("no answer can alter the stopwatch's figures", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.constant(" 1 1 answered 0")), (answer) => {
      const expected = { wallNs: 5, ranNs: 4, waitedNs: 3, idleNs: 2, stolenNs: 1, cores: 1, complete: false };
      expect(readStopwatchLine(`answered 5 4 3 2 1 0 ${answer}`, 1)).toEqual({ reading: expected, answer });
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
        expect(points([...some, { grade: "pass", at: 0, practice: true }])).toBe(points(some));
        if (!countLate) expect(points([...some, { grade: "pass", at: 6 }])).toBe(points(some));
      },
    ),
  );
});
