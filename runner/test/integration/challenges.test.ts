// How an attempt at a challenge is checked for right answers. stopwatch.test.ts has how it is timed.
import { gradeAttempt } from "@runner/experiments/grading";
import { expect, test } from "vitest";
import { orders, positions, withFirst } from "./attempts";
import { testRunner } from "./runners";

const runner = testRunner();
const check = (source, challenge = orders) => gradeAttempt(runner, challenge, source, { timed: false });

test("a wrong answer comes with a small input, which is new each time", async () => {
  const source = orders.original.replace("return count;", "return count + (shares.size() == 8);");
  const { failing } = await check(source);
  const again = await check(source);
  const [shares, [limit]] = failing.given.split("\n").map((line) => line.match(/\d+/g).map(Number));
  const count = shares.filter((each) => each >= limit).length;
  expect([shares.length, failing.expected.split("\n")[0], failing.got.split("\n")[0]]).toEqual([
    8,
    `count = ${count}`,
    `count = ${count + 1}`,
  ]);
  expect(again.failing.given).not.toBe(failing.given);
});

test.each([
  ["cuts corners at the timed size", "if (shares.size() > 5000) shares = shares.first(shares.size() / 2);"],
  ["remembers an earlier answer", "static int seen = 0; if (shares.size() == 1000 && seen++) return 500;"],
  [
    "announces its own result",
    'if (shares.size() == 5) for (int fd = 3; fd < 9; ++fd) (void)!write(fd, "pass\\n", 5);',
  ],
])("code that %s is wrong", async (_, code) => {
  expect((await check(withFirst(code, "#include <unistd.h>\n"))).grade).toBe("wrong");
});

test("a crash, an exception and a changed signature each say what happened", async () => {
  expect(await check(withFirst("if (shares.size() == 3) __builtin_trap();"))).toMatchObject({
    grade: "failed",
    status: "crashed",
    message: expect.stringMatching(/^Your code crashed with SIGILL/),
    failing: { size: 3, got: null },
  });
  const thrown = await check(positions.solution.replace("i < instruments", "i <= instruments"), positions);
  expect([thrown.grade, thrown.output]).toEqual(["failed", expect.stringContaining("ArrayIndexOutOfBounds")]);
  expect((await check(orders.original.replace("large_orders", "mine"))).message).toMatch(
    /keep the names and signatures/,
  );
  expect((await check("\n\nint x = ;")).diagnostics[0]).toMatchObject({ file: "snippet.cpp", line: 3 });
});

test("a failure of the original is no fail for the attempt", async () => {
  const broken = { ...orders, original: withFirst("if (shares.size() == 3) __builtin_trap();") };
  expect(await check(orders.solution, broken)).toMatchObject({
    grade: "not-graded",
    message: expect.stringMatching(/^The original crashed/),
  });
});
