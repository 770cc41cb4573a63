import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { LanguageId } from "../../runner/src/protocol/languages";
import { Home } from "../../runner/src/toolchains/locations";
import { jarsOf } from "../../runner/src/toolchains/maven";
import { toolchainFor } from "../../runner/src/toolchains/pinned";

const run = promisify(execFile);
const home = new Home();

/** JMH's own method, one fork after another, cut from its default 500 s a method to about the time that we take. */
const QUICK_JMH = "-f 2 -wi 2 -w 500ms -i 2 -r 500ms";
/** Iterations that are long enough for rare costs, and for what grows during one. */
const LONG_JMH = "-f 1 -wi 1 -w 1s -i 3 -r 1s";

async function googleBenchmark(folder: string, source: string, flags: string[], alone: boolean): Promise<number[]> {
  const toolchain = toolchainFor("cpp");
  const libraries = home.prefix(toolchain.libraries);
  await writeFile(join(folder, "plain.cpp"), source);
  const linking = [`-I${libraries}/include`, `${libraries}/lib/libbenchmark.so`, `-Wl,-rpath,${libraries}/lib`];
  const compiling = [...toolchain.defaultFlags, ...flags, "-pthread", "plain.cpp", "-o", "plain", ...linking];
  await run(join(home.prefix(toolchain), toolchain.driver), compiling, { cwd: folder });
  const program = join(folder, "plain");
  const filters = alone ? (await run(program, ["--benchmark_list_tests"])).stdout.trim().split("\n") : ["."];
  const times: number[] = [];
  for (const filter of filters) {
    const { stdout } = await run(program, ["--benchmark_format=json", `--benchmark_filter=${filter}`]);
    const { benchmarks } = JSON.parse(stdout) as { benchmarks: { real_time: number }[] };
    times.push(...benchmarks.map((each) => each.real_time));
  }
  return times;
}

async function jmh(folder: string, source: string, flags: string[], long: boolean): Promise<number[]> {
  const toolchain = toolchainFor("java");
  const tool = (name: string): string => join(home.prefix(toolchain), "lib", "jvm", "bin", name);
  const classPath = [...jarsOf(toolchain.libraries).map((jar) => join(home.prefix(toolchain.libraries), jar)), "."];
  const file = `${/public class (\w+)/.exec(source)?.[1]}.java`;
  await writeFile(join(folder, file), source);
  await run(tool("javac"), ["-proc:full", "-cp", classPath.join(":"), "-d", ".", file], { cwd: folder });
  const options = `${long ? LONG_JMH : QUICK_JMH} -bm avgt -tu ns -rf json -rff result.json`.split(" ");
  await run(tool("java"), [...flags, "-cp", classPath.join(":"), "org.openjdk.jmh.Main", ...options], { cwd: folder });
  const results = JSON.parse(await readFile(join(folder, "result.json"), "utf8")) as {
    benchmark: string;
    primaryMetric: { score: number };
  }[];
  const position = ({ benchmark }: (typeof results)[number]): number =>
    source.indexOf(` ${benchmark.split(".").at(-1)}(`);
  return results.sort((a, b) => position(a) - position(b)).map(({ primaryMetric }) => primaryMetric.score);
}

/** The compiler alone, as Compiler Explorer calls it. */
export async function plainListing(id: string, source: string): Promise<void> {
  const toolchain = toolchainFor("cpp", id);
  const flags = [...toolchain.defaultFlags, "-S", "-g", `-I${home.prefix(toolchain.libraries)}/include`];
  const compiling = run(join(home.prefix(toolchain), toolchain.driver), [
    ...flags,
    "-x",
    "c++",
    "-",
    "-o",
    "/dev/null",
  ]);
  compiling.child.stdin?.end(source);
  await compiling;
}

async function runLibrary(language: LanguageId, source: string, flags: string[], thorough: boolean): Promise<number[]> {
  const folder = await mkdtemp(join(tmpdir(), "hotpath-bench-"));
  try {
    return await { cpp: googleBenchmark, java: jmh }[language](folder, source, flags, thorough);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Compiles and runs a file as the library's own manual says to. Returns its times, in source order. */
export function plainRun(language: LanguageId, source: string, flags: string[]): Promise<number[]> {
  return runLibrary(language, source, flags, false);
}

/** The same, with each benchmark in a process of its own and in a long loop. This is the answer that we aim for. */
export function eachAlone(language: LanguageId, source: string, flags: string[]): Promise<number[]> {
  return runLibrary(language, source, flags, true);
}
