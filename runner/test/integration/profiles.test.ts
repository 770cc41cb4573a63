import { join } from "node:path";
import { snippetJob } from "@runner/jobs/runner";
import { BenchResult } from "@runner/protocol/results";
import { expect, test } from "vitest";
import { scratch } from "../scratch";
import { testRunner } from "./runners";
import { cppLoop, hotpath, program } from "./snippets";

const runner = testRunner();

/** It spends its own CPU time three to one, however busy the machine is. */
const SHARES = `#include <time.h>
#include <unistd.h>
#define BURN(ms) for (auto end = clock() + ms * 1000; clock() < end;) for (volatile int i = 0; i < 9999; i = i + 1)
static inline void heavy() { BURN(300); }
[[gnu::noinline]] void light() { BURN(100); }
[[gnu::noinline]] void both() { heavy(); light(); usleep(300000); }
int main() { both(); }`;
const folder = scratch({ "shares.cpp": SHARES });

test.each(["gcc-16", "clang-23"])("samples go to the right lines, inlined or not, with %s", async (toolchain) => {
  const { profile } = BenchResult.parse(
    await runner.run(program({ "a.cpp": SHARES }, { profile: true, builds: [{ toolchain }] })),
  );
  const [heavy, light] = profile.lines;
  expect([heavy, light]).toMatchObject([
    { file: "a.cpp", line: 4, function: "heavy" },
    { file: "a.cpp", line: 5, function: "light" },
  ]);
  expect(Math.abs(heavy.own.samples / profile.samples - 0.75)).toBeLessThan(0.15);
  const caller = profile.functions.find(({ name }) => name === "both");
  expect([caller.own.high < 0.1, caller.total.low > 0.85]).toEqual([true, true]);
});

test("a template that is both inlined and called has one row", async () => {
  const source = `#include <time.h>
#define BURN(ms) for (auto end = clock() + ms * 1000; clock() < end;) for (volatile int i = 0; i < 9999; i = i + 1)
namespace book { template <class T> [[gnu::always_inline]] static inline long scan(T x) { BURN(100); return x; } }
long (*volatile called)(long) = book::scan<long>;
[[gnu::noinline]] void other() { BURN(130); }
int main() { book::scan(1L); called(1); other(); }`;
  const { profile } = await runner.run(program({ "a.cpp": source }, { profile: true }));
  expect(profile.functions.map(({ name }) => name)).toEqual(["book::scan<long>", "other", "main"]);
});

test("the command's profile names the user's own file", async () => {
  const file = join(folder, "shares.cpp");
  const { code, stdout } = await hotpath(["run", file, "--profile"]);
  expect([code, stdout]).toEqual([0, expect.stringContaining(`${file}:4`)]);
});

test("a benchmark keeps its times, and a library's time goes to the line that called it", async () => {
  const source = cppLoop("wipe();", ["cstring"], "char all[1 << 20];\nvoid wipe() { memset(all, 1, sizeof all); }");
  const result = await runner.run(snippetJob("bench", { source, language: "cpp", flags: "-O0", profile: true }));
  expect(result.benchmarks).toMatchObject([{ family: "Mistake", error: null }]);
  expect(result.profile.lines[0]).toMatchObject({ line: 4, function: "wipe" });
});

test("a program that only sleeps has a note instead", async () => {
  const files = { "a.cpp": "#include <unistd.h>\nint main() { sleep(2); }" };
  const { status, profile, notes } = await runner.run(program(files, { profile: true }));
  expect([status, profile, notes.at(-1)]).toEqual(["ok", undefined, expect.stringContaining("too little CPU time")]);
});
