// Small snippets for the tests to run, and ways to run the command on them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { Home, packageRoot } from "@runner/toolchains/locations";
import { scratch } from "../scratch";

/** A C++ file with one benchmark, `Mistake`, whose loop is `body`. */
export function cppLoop(body, includes = [], before = "") {
  return `#include <benchmark/benchmark.h>
${includes.map((header) => `#include <${header}>\n`).join("")}${before}
void Mistake(benchmark::State& state) {
  for (auto _ : state) { ${body} }
}
BENCHMARK(Mistake);
`;
}

export function javaClass(members) {
  return `import org.openjdk.jmh.annotations.*;
@State(Scope.Thread) public class AnyName {
${members}
}
`;
}

export const QUICK = cppLoop("benchmark::DoNotOptimize(state.iterations());");

/** Benchmarks that state their own times, so that what comes out can be asserted exactly. */
export const STATED = `#include <benchmark/benchmark.h>
void Stated(benchmark::State& state, double ns, double checksum) {
  for (auto _ : state) state.SetIterationTime(ns * 1e-9 * (state.range(0) ? state.range(0) : 1));
  state.counters["checksum"] = checksum;
}
#define STATED(name, ns, checksum) BENCHMARK_CAPTURE(Stated, name, ns, checksum)->Name(#name)->UseManualTime()
`;

/** A home with the installed toolchains and an empty build cache. */
export function freshHome() {
  const folder = scratch();
  symlinkSync(join(new Home().path, "toolchains"), join(folder, "toolchains"));
  return new Home(folder);
}

export function startHotpath(args, { env = {}, wrapper = [] } = {}) {
  const command = [...wrapper, process.execPath, join(packageRoot(), "bin", "hotpath.mjs"), ...args];
  const [program, ...rest] = command;
  const child = spawn(program, rest, { env: { ...process.env, ...env }, detached: true });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (printed[name] += chunk));
  return { child, printed, ended: once(child, "close").then(([code]) => ({ code, ...printed })) };
}

export const hotpath = (...call) => startHotpath(...call).ended;

/** A job that runs these files, given by name, as a program. */
export const program = (files, more = {}) => ({
  kind: "program",
  files: Object.entries(files).map(([name, content]) => ({ name, content })),
  libraries: [],
  builds: [{}],
  ...more,
});

/** A program gets no verdict on a busy machine, and a test cannot choose its machine. */
export function verdictUnlessWarned(verdict, { benchmarks, latencies }) {
  const warnings = [...benchmarks, ...latencies].flatMap((each) => each.warnings ?? []);
  return warnings.includes("noisy-machine") || warnings.includes("too-few-cores") ? "unclear" : verdict;
}
