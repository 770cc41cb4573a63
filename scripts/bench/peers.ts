// Runs the compiler, Google Benchmark and JMH without Hotpath, for figures to compare ours with.
import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { Home } from "../../runner/src/toolchains/locations";
import { jarsOf } from "../../runner/src/toolchains/maven";
import { toolchainFor } from "../../runner/src/toolchains/pinned";
import { withTemporaryFolder } from "./processes";
import type { WorkloadLanguage } from "./snippets";

const run = promisify(execFile);
const home = new Home();

/** JMH's own method, one fork after another, cut from its default 500 s a method to about the time that we take. */
const QUICK_JMH = "-f 2 -wi 2 -w 500ms -i 2 -r 500ms";
/** Iterations that are long enough for rare costs, and for what grows during one. */
const LONG_JMH = "-f 1 -wi 1 -w 1s -i 3 -r 1s";

async function benchmarkNames(program: string): Promise<string[]> {
  const { stdout } = await run(program, ["--benchmark_list_tests"]);
  return stdout.trim().split("\n");
}

async function googleBenchmark(folder: string, source: string, flags: string[], alone: boolean): Promise<number[]> {
  const toolchain = toolchainFor("cpp");
  const libraries = home.prefix(toolchain.libraries);
  await writeFile(join(folder, "plain.cpp"), source);
  const linking = [`-I${libraries}/include`, `${libraries}/lib/libbenchmark.so`, `-Wl,-rpath,${libraries}/lib`];
  const compiling = [...toolchain.defaultFlags, ...flags, "-pthread", "plain.cpp", "-o", "plain", ...linking];
  await run(join(home.prefix(toolchain), toolchain.driver), compiling, { cwd: folder });
  const program = join(folder, "plain");
  const filters = alone ? await benchmarkNames(program) : ["."];
  const times: number[] = [];
  for (const filter of filters) {
    const { stdout } = await run(program, ["--benchmark_format=json", `--benchmark_filter=${filter}`]);
    const { benchmarks } = JSON.parse(stdout) as { benchmarks: { real_time: number }[] };
    times.push(...benchmarks.map((benchmark) => benchmark.real_time));
  }
  return times;
}

interface JmhResult {
  benchmark: string;
  primaryMetric: { score: number };
}

async function jmh(folder: string, source: string, flags: string[], long: boolean): Promise<number[]> {
  const toolchain = toolchainFor("java");
  const tool = (name: string): string => join(home.prefix(toolchain), "lib", "jvm", "bin", name);
  const classPath = [...jarsOf(toolchain.libraries).map((jar) => join(home.prefix(toolchain.libraries), jar)), "."];
  const className = /public class (\w+)/.exec(source)?.[1];
  const file = `${className}.java`;
  await writeFile(join(folder, file), source);
  await run(tool("javac"), ["-proc:full", "-cp", classPath.join(":"), "-d", ".", file], { cwd: folder });
  const options = `${long ? LONG_JMH : QUICK_JMH} -bm avgt -tu ns -rf json -rff result.json`.split(" ");
  await run(tool("java"), [...flags, "-cp", classPath.join(":"), "org.openjdk.jmh.Main", ...options], { cwd: folder });
  const results = JSON.parse(await readFile(join(folder, "result.json"), "utf8")) as JmhResult[];
  // JMH runs the methods in alphabetical order.
  const positionInSource = ({ benchmark }: JmhResult): number => source.indexOf(` ${benchmark.split(".").at(-1)}(`);
  results.sort((a, b) => positionInSource(a) - positionInSource(b));
  return results.map(({ primaryMetric }) => primaryMetric.score);
}

const LIBRARIES = { cpp: googleBenchmark, java: jmh };

/** The compiler alone, as Compiler Explorer calls it. */
export async function plainListing(id: string, source: string): Promise<void> {
  const toolchain = toolchainFor("cpp", id);
  const flags = [...toolchain.defaultFlags, "-S", "-g", `-I${home.prefix(toolchain.libraries)}/include`];
  const fromStandardInput = ["-x", "c++", "-", "-o", "/dev/null"];
  const compiling = run(join(home.prefix(toolchain), toolchain.driver), [...flags, ...fromStandardInput]);
  compiling.child.stdin?.end(source);
  await compiling;
}

/** Compiles and runs a file as the library's own manual says to. Returns its times, in source order. */
export function plainRun(language: WorkloadLanguage, source: string, flags: string[]): Promise<number[]> {
  return withTemporaryFolder((folder) => LIBRARIES[language](folder, source, flags, false));
}

/** The same, with each benchmark in a process of its own and in a long loop. This is the answer that we aim for. */
export function referenceRun(language: WorkloadLanguage, source: string, flags: string[]): Promise<number[]> {
  return withTemporaryFolder((folder) => LIBRARIES[language](folder, source, flags, true));
}
