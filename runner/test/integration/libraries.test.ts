import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findDpdk } from "@runner/toolchains/dpdk";
import { expect, test } from "vitest";
import { scratch } from "../scratch";
import { testRunner } from "./runners";
import { hotpath, program } from "./snippets";

const runner = testRunner();

const SWISS = `#include <absl/container/flat_hash_map.h>
#include <cstdio>
int main() {
  absl::flat_hash_map<int, int> squares;
  for (int i = 0; i < 1000; ++i) squares[i] = i * i;
  std::printf("%d", squares.at(30));
}`;

test.each([undefined, "address", "undefined"])(
  "including Abseil is enough to use it, with sanitizer %s",
  async (sanitize) => {
    expect(await runner.run(program({ "a.cpp": SWISS }, { sanitize }))).toMatchObject({ status: "ok", output: "900" });
  },
);

test("DPDK starts on a virtual port", async ({ skip }) => {
  skip(!findDpdk(), "DPDK is not installed");
  const files = Object.fromEntries(
    ["forward.cpp", "port.h"].map((name) => [name, readFileSync(join("examples/dpdk", name), "utf8")]),
  );
  const { status, benchmarks } = await runner.run(program(files, { once: true }));
  expect([status, benchmarks.map(({ family }) => family)]).toEqual(["ok", ["Singly", "BurstsOf32"]]);
});

test("without DPDK, a program is told how to get it, and its lesson keeps its recording", async () => {
  const folder = scratch({ "a.cpp": "#include <rte_eal.h>\nint main() {}" });
  const env = { PKG_CONFIG_LIBDIR: folder, PKG_CONFIG_PATH: "" };
  const json = async (...args) => JSON.parse((await hotpath([...args, "--json"], { env })).stdout);
  expect(await json("run", join(folder, "a.cpp"))).toMatchObject({
    status: "unavailable",
    message: expect.stringContaining("libdpdk-dev"),
  });
  const { status, skipped } = await json("check", "dpdk");
  expect([status, skipped[0].why]).toEqual(["ok", expect.stringMatching(/^Compiling it needs DPDK\./)]);
});

test("Java's Vector API needs no flag, and the JVM's warning is not the snippet's output", async () => {
  const source = `import jdk.incubator.vector.IntVector;
public class Main {
  public static void main(String[] args) { System.out.print(IntVector.SPECIES_128.length()); }
}`;
  expect(await runner.run(program({ "Main.java": source }))).toMatchObject({
    status: "ok",
    output: "4",
    diagnostics: [],
  });
});
