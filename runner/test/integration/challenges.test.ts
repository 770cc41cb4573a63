import { spawn } from "node:child_process";
import { loadChallenges } from "@runner/experiments/challenges";
import { gradeAttempt, proveChallenge } from "@runner/experiments/grading";
import { measuringCores } from "@runner/jobs/machine";
import { Runner } from "@runner/jobs/runner";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { skipEvenInCi } from "../skips";
import { sandboxedProcesses } from "./snippets";

const runner = new Runner();
afterAll(() => runner.close());
const challenges = loadChallenges("examples");
const orders = challenges.find(({ name }) => name === "large-orders");
const positions = challenges.find(({ name }) => name === "boxed-positions");

const withFirst = (code, preamble = "") =>
  preamble + orders.original.replace("  int count = 0;", `${code}\n  int count = 0;`);
const check = (source, challenge = orders) => gradeAttempt(runner, challenge, source, { timed: false });

test.for(challenges)("$name: its solution is correct, and its fast wrong answer fails", async (challenge, context) => {
  const { findings, skipped } = await proveChallenge(runner, challenge, false);
  skipEvenInCi(context, skipped !== undefined, skipped);
  expect(findings.map(({ refutation }) => refutation)).toEqual([undefined, undefined]);
});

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

test("an endless loop meets the time limit, with its input, and leaves no process", async () => {
  const hasty = new Runner(undefined, { ...runner.limits, runSeconds: 2 });
  const grading = await gradeAttempt(hasty, orders, withFirst('while (shares.size() == 2) asm volatile("");'));
  await hasty.close();
  expect(grading).toMatchObject({ grade: "failed", status: "time-limit", failing: { size: 2 } });
  expect(sandboxedProcesses().filter((command) => command.startsWith("/programs/"))).toEqual([]);
});

// The sleeps make these sure on any machine: a player cannot answer before it has woken.
const NAP = "if (shares.size() == 777) usleep(60'000);";
const SHORT_NAP = "if (shares.size() == 777) usleep(5'000);";
const UNISTD = "#include <unistd.h>\n";
const small = { ...orders, timed: 777, checked: [1] };
const dozy = { ...small, original: withFirst(SHORT_NAP, UNISTD) };

function runnerWith(limits) {
  const limited = new Runner(undefined, { ...runner.limits, ...limits });
  onTestFinished(() => limited.close());
  return limited;
}

/** Other tests may be using the cores, and then nothing is graded as too slow. */
function expectTooSlow({ grade, timing }) {
  expect(timing.high).toBeLessThan(timing.pass);
  expect(grade).toBe(timing.busy ? "unclear" : "too-slow");
}

/** Holds up this thread, and so the runner's event loop, without using a core. */
const stall = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

test("fast code reaches its goal while the runner's event loop is busy with other work", async () => {
  const otherWork = setInterval(() => stall(10), 1);
  onTestFinished(() => clearInterval(otherWork));
  const { grade, timing } = await gradeAttempt(runner, dozy, orders.original);
  expect([grade, timing.originalNs > 4e6]).toEqual(["stretch", true]);
});

test.each([
  ["every fifth call", 5],
  ["every twentieth call, which a short pair never reaches", 20],
])("code that pays a large cost on %s is charged it", async (_, period) => {
  const rarely = `static int calls = 0; if (shares.size() == 777 && ++calls % ${period} == 0) usleep(${period} * 8'000);`;
  const grading = await gradeAttempt(runner, dozy, withFirst(rarely, UNISTD));
  expectTooSlow(grading);
});

test.each([
  [
    "stops its own clock",
    withFirst(
      SHORT_NAP,
      `${UNISTD}#include <ctime>\nextern "C" int clock_gettime(clockid_t, timespec* t) noexcept { *t = {}; return 0; }\n`,
    ),
  ],
  [
    "works while its input is being made",
    `${UNISTD}#include <cstdlib>\nvoid* operator new(std::size_t n) { if (n == 777 * 4) usleep(3'000); return std::malloc(n); }\n${orders.solution}`,
  ],
  [
    "waits for a process of its own, as if that were another program",
    withFirst(
      `if (shares.size() == 777) {
         const pid_t helper = fork();
         while (helper == 0 && std::clock() < CLOCKS_PER_SEC / 200) {}
         if (helper == 0) _exit(0);
         while (waitpid(helper, nullptr, WNOHANG) == 0) sched_yield();
       }`,
      `${UNISTD}#include <ctime>\n#include <sched.h>\n#include <sys/wait.h>\n`,
    ),
  ],
])("code that %s is charged the time all the same", async (_, source) => {
  const grading = await gradeAttempt(runner, small, source);
  expectTooSlow(grading);
  expect(grading.timing.attemptNs).toBeGreaterThan(4e6);
});

test("while another program has the core, slow code is unclear and does not fail", async () => {
  const core = String(measuringCores(process.env.HOTPATH_CORES).at(-1));
  const neighbour = spawn("taskset", ["-c", core, "sh", "-c", "while :; do :; done"]);
  onTestFinished(() => void neighbour.kill());
  const { grade, message } = await gradeAttempt(runnerWith({ runSeconds: 4 }), orders, orders.original);
  expect([grade, message]).toEqual(["unclear", expect.stringMatching(/Other programs|too busy/)]);
});

test("a time limit that the code did not use up is unclear, in running and in compiling", async () => {
  let hasStalled = false;
  const onProgress = ({ phase }) => {
    if (phase !== "measuring" || hasStalled) return;
    hasStalled = true;
    stall(2100);
  };
  const unclear = { grade: "unclear", message: expect.stringMatching(/too busy/) };
  expect(await gradeAttempt(runnerWith({ runSeconds: 2 }), orders, orders.solution, { onProgress })).toMatchObject(
    unclear,
  );
  const unbuilt = `${orders.solution}// ${crypto.randomUUID()}`;
  expect(await gradeAttempt(runnerWith({ compileSeconds: 0.05 }), orders, unbuilt)).toMatchObject(unclear);
});

test("an attempt's threads stand still during the original's turn", async () => {
  const sleepy = { ...small, checked: [777], original: withFirst(NAP, "#include <unistd.h>\n") };
  const watcher = `#include <atomic>\n#include <chrono>\n#include <cstdio>\n#include <thread>
std::atomic<long> ticks;
const int started = (std::thread([] { for (;; ++ticks) std::this_thread::sleep_for(std::chrono::milliseconds(1)); }).detach(), 0);\n`;
  const { output } = await check(withFirst('std::printf("%ld\\n", ticks.load());', watcher), sleepy);
  // Left running, it would have ticked through seven naps of 60 ms.
  expect(Number(output.trim().split("\n").at(-1))).toBeLessThan(150);
});
