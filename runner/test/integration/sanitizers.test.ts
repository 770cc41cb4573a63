import { join } from "node:path";
import { snippetJob } from "@runner/jobs/runner";
import { describe, expect, test } from "vitest";
import { scratch } from "../scratch";
import { testRunner } from "./runners";
import { cppLoop, hotpath, program } from "./snippets";

const runner = testRunner();

const USE_AFTER_FREE = `int main(int count, char**) {
  int* volatile price = new int(count);
  delete price;
  return *price;
}`;
const OVERFLOW = `int main(int count, char**) {
  volatile int size = 2147483647;
  size = size + count;
}`;
const RACE = `#include <pthread.h>
#include <unistd.h>
volatile long orders;
void* take(void*) { orders = 1; return nullptr; }
int main() {
  pthread_t other;
  pthread_create(&other, nullptr, take, nullptr);
  usleep(100000);
  orders = 2;
  pthread_join(other, nullptr);
}`;

describe.each(["gcc-16", "clang-23"])("%s", (toolchain) => {
  test.each([
    ["address", USE_AFTER_FREE, "heap-use-after-free", [2, 3, 4]],
    ["undefined", OVERFLOW, "signed integer overflow", [3]],
    ["thread", RACE, "data race", [4, 9]],
  ])("the %s sanitizer names the fault and its lines", async (sanitize, source, what, lines) => {
    const result = await runner.run(program({ "a.cpp": source }, { sanitize, builds: [{ toolchain }] }));
    expect(result).toMatchObject({ status: "crashed", cause: "sanitizer", message: expect.stringContaining(what) });
    expect(result.diagnostics.map(({ line }) => line).sort()).toEqual(lines);
    expect(result.output).toContain(what);
  });
});

// Where addresses have 32 random bits, as on Ubuntu 24.04, a sanitizer starts only if they are turned off.
const PERSONAS = `#include <sys/personality.h>
#include <cstdio>
#include <initializer_list>
int main() {
  std::printf("starts as %x\\n", personality(0xffffffff));
  for (unsigned persona : {0u, 0u | ADDR_NO_RANDOMIZE, 0u | READ_IMPLIES_EXEC, 0u | ADDR_NO_RANDOMIZE | MMAP_PAGE_ZERO})
    std::printf("%x is %s\\n", persona, personality(persona) == -1 ? "refused" : "allowed");
}`;

test("only a sanitized program starts with fixed addresses, and no other persona is allowed", async () => {
  const choices = "0 is allowed\n40000 is allowed\n400000 is refused\n140000 is refused\n";
  const checked = await runner.run(program({ "a.cpp": PERSONAS }, { sanitize: "thread" }));
  expect(checked.output).toContain(`starts as 40000\n${choices}`);
  const plain = await runner.run(program({ "a.cpp": PERSONAS }, { once: true }));
  expect(plain.output).toContain(`starts as 0\n${choices}`);
});

const sanitized = (source, sanitize) => runner.run(snippetJob("bench", { source, language: "cpp", sanitize }));

test.each(["address", "undefined", "thread"])("a sound benchmark passes %s, and is given no time", async (sanitize) => {
  expect(await sanitized(cppLoop("delete new int;"), sanitize)).toMatchObject({
    status: "ok",
    benchmarks: [],
    notes: [expect.stringContaining("found nothing")],
  });
});

test("a fault in a benchmark's loop is found", async () => {
  const source = cppLoop("int sizes[4]; int* volatile end = sizes + 4; *end = 1; benchmark::ClobberMemory();");
  expect((await sanitized(source, "address")).message).toBe(
    "AddressSanitizer stopped the program at line 4: stack-buffer-overflow.",
  );
});

test("a failure that the sanitizer did not find is not put down to it", async () => {
  const result = await runner.run(program({ "a.cpp": "int main() { return 3; }" }, { sanitize: "address" }));
  expect([result.status, result.cause, result.message]).toEqual([
    "crashed",
    undefined,
    expect.stringContaining("status 3"),
  ]);
});

test("the command fails on a finding", async () => {
  const file = join(scratch({ "a.cpp": OVERFLOW }), "a.cpp");
  const { code, stdout, stderr } = await hotpath(["run", file, "--sanitize", "undefined"]);
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("at line 3: signed integer overflow")]);
});
