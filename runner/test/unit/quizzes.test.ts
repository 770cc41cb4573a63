import { markAnswer } from "@runner/quizzes/marking";
import { readNumber } from "@runner/quizzes/numbers";
import fc from "fast-check";
import { expect, test } from "vitest";

const several = { type: "multiple", options: ["a", "b", "c"].map((id) => ({ id, correct: id !== "b" })) };

test("several choices are right only if they are exactly the right ones, in any order", () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(["a", "b", "c"]), (chosen) => {
      expect(markAnswer(several, { chosen })).toBe([...chosen].sort().join() === "a,c" ? "correct" : "incorrect");
    }),
  );
});

test("an answer to an option that has since been removed has no mark", () => {
  expect(markAnswer(several, { chosen: ["a", "gone"] })).toBeUndefined();
  expect(markAnswer(several, { value: 1 })).toBeUndefined();
});

test("a tolerance includes its ends", () => {
  const marks = [1.89, 1.9, 2.1, 2.11].map((value) =>
    markAnswer({ type: "number", answer: 2, tolerance: 0.1 }, { value }),
  );
  expect(marks).toEqual(["incorrect", "correct", "correct", "incorrect"]);
});

test.each([
  [" 3.5 ", 3.5],
  ["3,5", 3.5],
  ["3.5 NS", 3.5],
  ["0,125", 0.125],
  ["1 000", 1000],
  ["1,000,000", 1e6],
  ["−2", -2],
  ["1e3", 1000],
])("%j reads as %f", (typed, value) => {
  expect(readNumber(typed, "ns")).toEqual({ value });
});

test.each(["", "fast", "0x10", "1.2.3", "3 ms", "1,234"])("%j is not guessed at", (typed) => {
  expect(readNumber(typed, "ns")).toHaveProperty("problem");
});

test("a printed number reads back", () => {
  fc.assert(
    fc.property(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      (value) => readNumber(String(value)).value === value,
    ),
  );
});
