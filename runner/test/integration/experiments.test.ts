import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Recording } from "@runner/protocol/experiments";
import { packageRoot } from "@runner/toolchains/locations";
import { expect, test } from "vitest";
import { scratch } from "../scratch";
import { hotpath } from "./snippets";

/** A copy of one of the course's experiments, with some text replaced. */
function altered(name, changes) {
  const examples = scratch();
  cpSync(join(packageRoot(), "examples", name), join(examples, name), { recursive: true });
  for (const [file, from, to] of changes) {
    const path = join(examples, name, file);
    const text = readFileSync(path, "utf8");
    expect(text).toContain(from);
    writeFileSync(path, text.replace(from, to));
  }
  return examples;
}

async function failures(examples, ...command) {
  const { code, stdout } = await hotpath([...command, "--examples", examples, "--json"]);
  const failed = JSON.parse(stdout).claims.filter(({ holds }) => !holds);
  expect(code).toBe(failed.length > 0 ? 1 : 0);
  return failed.map(({ toolchain, says, why }) => `${toolchain}: ${says} (${why})`);
}

test("check fails on a false claim about assembly, on both compilers", async () => {
  const examples = altered("inlining-constants", [["experiment.yaml", "has: ^div", "lacks: ^div"]]);
  expect(await failures(examples, "check")).toEqual(
    ["gcc-16", "clang-23"].map((id) => `${id}: The called function has to divide. (to_tick_called has "div esi")`),
  );
});

test("check fails on a variant that does half the work, and on the recording that this outdates", async () => {
  const examples = altered("inlining", [
    ["calls.cpp", "i < kPrices; ++i) total += marked_up(", "i < kPrices / 2; ++i) total += marked_up("],
    ["Calls.java", "total += markedUp(price);", "total += price % 2 == 0 ? markedUp(price) : 0;"],
  ]);
  expect(await failures(examples, "check")).toEqual(
    ["gcc-16", "clang-23", "jdk-25"].flatMap((id) => [
      expect.stringMatching(`^${id}: .* the same total.*different checksums`),
      expect.stringMatching(`^${id}: The recording is up to date.*record inlining`),
    ]),
  );
});

const STATED = {
  "stated/a.cpp": `#include <benchmark/benchmark.h>
    void Slow(benchmark::State& state) { for (auto _ : state) state.SetIterationTime(3e-6); }
    void Fast(benchmark::State& state) { for (auto _ : state) state.SetIterationTime(1e-6); }
    BENCHMARK(Slow)->UseManualTime()->Iterations(9);
    BENCHMARK(Fast)->UseManualTime()->Iterations(9);`,
  "stated/experiment.yaml": `format: 1
title: Times that are stated
cpp:
  files: [a.cpp]
  diff: [Fast]
  claims:
    - { says: Twice., time: { variant: Fast, is: faster, by: 2 } }
    - { says: Four times., time: { variant: Fast, is: faster, by: 4 } }
`,
};

test("record writes what check wants, and claims about time are judged only when timing", async () => {
  const examples = scratch(STATED);
  const falseClaims = ["gcc-16", "clang-23"].map(
    (id) => `${id}: Four times. (Fast is 3.0x faster than Slow, between 3.0 and 3.0)`,
  );
  expect(await failures(examples, "record", "--place", "a test")).toEqual(falseClaims);
  const { place, runs } = Recording.parse(JSON.parse(readFileSync(join(examples, "stated/recorded.json"), "utf8")));
  expect([place, runs["clang-23"].asm.functions.map(({ name }) => name)]).toEqual([
    "a test",
    ["Fast(benchmark::State&)"],
  ]);
  expect(await failures(examples, "check")).toEqual([]);
  expect(await failures(examples, "check", "--timing")).toEqual(falseClaims);
});

test.each([
  ["does not compile", { "stated/a.cpp": "oops" }, /FAILS +It compiles/],
  [
    "needs what this machine lacks",
    { "stated/experiment.yaml": `${STATED["stated/experiment.yaml"]}needs: { cores: 9999 }` },
    /skipped.*9999 cores/,
  ],
])("an experiment that %s is not recorded", async (_what, change, message) => {
  const examples = scratch({ ...STATED, ...change });
  expect((await hotpath(["record", "--examples", examples])).stdout).toMatch(message);
  expect(existsSync(join(examples, "stated/recorded.json"))).toBe(false);
});

test("further builds are recorded together, and claims can name them", async () => {
  const examples = scratch({
    "builds/a.cpp": `#include <benchmark/benchmark.h>
    int size() { return SIZE; }
    void Run(benchmark::State& state) { for (auto _ : state) state.SetIterationTime(1e-6 * size() * state.range(0)); }
    BENCHMARK(Run)->Arg(1)->Arg(5)->UseManualTime()->Iterations(9);`,
    "builds/experiment.yaml": `format: 1
title: Two builds
cpp:
  files: [a.cpp]
  flags: -DSIZE=3
  others: [{ flags: -DSIZE=1 }]
  diff: [size]
  claims:
    - { says: Its own., assembly: { function: size, build: -DSIZE=1, has: "eax, 1" } }
    - { says: The other's., assembly: { function: size, build: -DSIZE=1, has: "eax, 3" } }
    - { says: A loop., assembly: { function: size, inLoop: true, has: eax } }
    - { says: Across builds., time: { variant: "Run [-DSIZE=1]/1", is: faster, by: 2 } }
    - { says: Across sizes., time: { variant: "Run [-DSIZE=1]/5", than: "Run [-DSIZE=1]/1", is: slower, by: 4 } }
    - { says: Too far., time: { variant: "Run [-DSIZE=1]/5", than: "Run [-DSIZE=1]/1", is: slower, by: 6 } }
`,
  });
  expect(await failures(examples, "record")).toEqual([
    expect.stringContaining("The other's."),
    expect.stringContaining("the loop of size has no instructions"),
    expect.stringMatching(/Too far.*5.0x slower/),
  ]);
  const { runs } = Recording.parse(JSON.parse(readFileSync(join(examples, "builds/recorded.json"), "utf8")));
  expect(Object.values(runs).map(({ bench, others }) => [bench.label, others[0].bench.label])).toEqual([
    ["-DSIZE=3", "-DSIZE=1"],
  ]);
});

test("a claim about latency is judged from the histograms", async () => {
  const claim = (by) => `{ says: By ${by}., latency: { of: Slow, percentile: 50, exceeds: Quick, by: ${by} } }`;
  const examples = scratch({
    "waits/a.cpp": `#include <hotpath.h>
    int main() {
      hotpath::Latency slow("Slow"), quick("Quick");
      for (int i = 0; i < 100; ++i) slow.record(900), quick.record(300);
      slow.report(), quick.report();
    }`,
    "waits/experiment.yaml": `{ format: 1, title: Waits, kind: program,
      cpp: { files: [a.cpp], diff: [main], claims: [${claim(2)}, ${claim(4)}] } }`,
  });
  expect(await failures(examples, "record")).toEqual(
    ["gcc-16", "clang-23"].map((id) => `${id}: By 4. (p50 was as low as 900 ns for Slow, and up to 300 ns for Quick)`),
  );
});

test("new writes a lesson and an experiment that works, and never overwrites", async () => {
  const root = scratch({ "content/1-first/taken.md": "Mine", "content/2-second/_category_.json": "{}" });
  const create = (...args) => hotpath(["new", ...args, "--root", root]);
  expect((await create("cache-lines", "--part", "first")).code).toBe(0);
  expect(readFileSync(join(root, "content/1-first/cache-lines.md"), "utf8")).toMatch(
    /title: "Cache lines"\nsidebar_position: 2\n[^]*::experiment{name=cache-lines}/,
  );
  expect(await failures(join(root, "examples"), "check")).toEqual(
    ["gcc-16", "clang-23"].map((id) => expect.stringMatching(`^${id}: The recording .*record cache-lines`)),
  );
  for (const [args, problem] of [
    [["taken"], "exists already"],
    [["../out"], "cannot be a name"],
    [["other", "--part", "9"], 'no part "9"'],
  ]) {
    expect(await create(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(problem) });
  }
  expect(readFileSync(join(root, "content/1-first/taken.md"), "utf8")).toBe("Mine");
});

test("check fails when a sanitizer finds what a claim denies, or misses what it promises", async () => {
  const examples = scratch({
    "overflow/a.cpp": "int main(int count, char**) { volatile int size = 2147483647; size = size + count; }",
    "overflow/experiment.yaml": `format: 1
title: An overflow
kind: program
cpp:
  files: [a.cpp]
  diff: [main]
  claims:
    - { says: Found., toolchains: [gcc-16], sanitizer: { use: undefined, finds: overflow } }
    - { says: Clean., toolchains: [gcc-16], sanitizer: { use: undefined } }
    - { says: Racy., toolchains: [gcc-16], sanitizer: { use: thread, finds: data race } }
`,
  });
  expect((await failures(examples, "check")).filter((failure) => !failure.includes("recording"))).toEqual([
    expect.stringMatching(/^gcc-16: Clean\..*signed integer overflow/),
    "gcc-16: Racy. (the sanitizer found nothing)",
  ]);
});
