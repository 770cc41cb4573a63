// How an attempt at a challenge is timed. A busy machine changes these grades, so this file runs alone.
import { spawn } from "node:child_process";
import { gradeAttempt } from "@runner/experiments/grading";
import { measuringCores } from "@runner/jobs/machine";
import { expect, onTestFinished, test } from "vitest";
import { orders, withFirst } from "./attempts";
import { runningPrograms } from "./processes";
import { testRunner } from "./runners";

const runner = testRunner();

test("an endless loop meets the time limit, with its input, and leaves no process", async () => {
  const hasty = testRunner({ runSeconds: 2 });
  const grading = await gradeAttempt(hasty, orders, withFirst('while (shares.size() == 2) asm volatile("");'));
  expect(grading).toMatchObject({ grade: "failed", status: "time-limit", failing: { size: 2 } });
  expect(runningPrograms()).toEqual([]);
});

// The sleeps make these sure on any machine: a player cannot answer before it has woken.
const NAP = "if (shares.size() == 777) usleep(60'000);";
const SHORT_NAP = "if (shares.size() == 777) usleep(5'000);";
const UNISTD = "#include <unistd.h>\n";
const small = { ...orders, timed: 777, checked: [1] };
const dozy = { ...small, original: withFirst(SHORT_NAP, UNISTD) };

/** Other programs may be using the cores, and then nothing is graded as too slow. */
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
  const { grade, message } = await gradeAttempt(testRunner({ runSeconds: 4 }), orders, orders.original);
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
  expect(await gradeAttempt(testRunner({ runSeconds: 2 }), orders, orders.solution, { onProgress })).toMatchObject(
    unclear,
  );
  const unbuilt = `${orders.solution}// ${crypto.randomUUID()}`;
  expect(await gradeAttempt(testRunner({ compileSeconds: 0.05 }), orders, unbuilt)).toMatchObject(unclear);
});

test("an attempt's threads stand still during the original's turn", async () => {
  const sleepy = { ...small, checked: [777], original: withFirst(NAP, "#include <unistd.h>\n") };
  const watcher = `#include <atomic>\n#include <chrono>\n#include <cstdio>\n#include <thread>
std::atomic<long> ticks;
const int started = (std::thread([] { for (;; ++ticks) std::this_thread::sleep_for(std::chrono::milliseconds(1)); }).detach(), 0);\n`;
  const source = withFirst('std::printf("%ld\\n", ticks.load());', watcher);
  const { output } = await gradeAttempt(runner, sleepy, source, { timed: false });
  // Left running, it would have ticked through seven naps of 60 ms.
  expect(Number(output.trim().split("\n").at(-1))).toBeLessThan(150);
});
