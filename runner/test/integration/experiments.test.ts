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
