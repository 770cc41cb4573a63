import { availableParallelism } from "node:os";
import { toolchainFor } from "@runner/toolchains/pinned";
import { describe, expect, test } from "vitest";
import { skipEvenInCi } from "../skips";
import { testRunner } from "./runners";
import { program } from "./snippets";

const runner = testRunner();

/** Each element waits until a second thread has joined in, so on one thread the program never ends. */
const MEETING = `#include <algorithm>
#include <atomic>
#include <cstdio>
#include <execution>
int main() {
  int items[64] = {};
  std::atomic<int> inside{0};
  auto meet = [&](int) {
    ++inside;
    while (inside < 2) {}
  };
  std::for_each(std::execution::par, items, items + 64, meet);
  std::printf("par met, ");
  inside = 0;
#pragma omp parallel for
  for (int at = 0; at < 64; ++at) meet(items[at]);
  std::printf("omp met");
}`;

const sumWith = (clause) => `#include <cstdio>
int main() {
  long total = 0;
#pragma omp parallel for num_threads(2) ${clause}
  for (int n = 1; n <= 1000; ++n) {
    total += n;
    asm volatile("" ::: "memory");
  }
  std::printf("%ld", total);
}`;

// gcc 9 has a TBB of its own.
test.for(["gcc-16", "clang-23", "gcc-9"])(
  "parallel algorithms and OpenMP use several threads with the default flags of %s",
  async (toolchain, context) => {
    skipEvenInCi(context, availableParallelism() < 2, "It needs two cores");
    context.skip(!runner.home.hasToolchain(toolchainFor("cpp", toolchain)), `${toolchain} is not installed`);
    const result = await runner.run(program({ "a.cpp": MEETING }, { once: true, builds: [{ toolchain }] }));
    expect(result).toMatchObject({ status: "ok", output: "par met, omp met", diagnostics: [] });
  },
);

describe.each([
  ["gcc-16", "GOMP_parallel"],
  ["clang-23", "__kmpc_fork_call"],
])("OpenMP with %s", (toolchain, entryPoint) => {
  const job = (clause, more) => program({ "a.cpp": sumWith(clause) }, { builds: [{ toolchain }], ...more });

  test("the listing calls the runtime, as the program does", async () => {
    const { functions } = await runner.run(job("reduction(+ : total)", { kind: "asm" }));
    expect(JSON.stringify(functions)).toContain(entryPoint);
  });

  test("ThreadSanitizer passes a correct loop, and finds the race in a wrong one", async () => {
    const correct = await runner.run(job("reduction(+ : total)", { sanitize: "thread" }));
    expect(correct).toMatchObject({ status: "ok", output: "500500" });
    const wrong = await runner.run(job("", { sanitize: "thread" }));
    expect(wrong).toMatchObject({ cause: "sanitizer", message: expect.stringContaining("at line 6") });
  });
});

test("ThreadSanitizer refuses parallel algorithms, in which it would find races that are not there", async () => {
  const result = await runner.run(program({ "a.cpp": MEETING }, { sanitize: "thread" }));
  expect(result).toMatchObject({ status: "rejected", message: expect.stringContaining("std::execution") });
});
