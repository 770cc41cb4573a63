// Lists the machine code that the JVM's optimising JIT compiler, C2, makes of a snippet's benchmarks.
import { type CompiledMethod, compiledMethods } from "../../assembly/jitLog";
import { jitLines } from "../../assembly/x86/jitListing";
import { IN_JMH_LOOP } from "../../assembly/displayLines";
import { Failure } from "../../protocol/failure";
import type { ListingOptions } from "../../protocol/jobs";
import type { ListedFunction } from "../../protocol/results";
import { HARNESS_COMPILER } from "../../toolchains/pinned";
import { binutil, compilerMounts } from "../cpp/command";
import type { Build, JobContext } from "../language";
import { crashFailure } from "../../sandbox/crashes";
import { LimitScope } from "../../sandbox/limitScope";
import { compile } from "./executable";
import { WARM_UP_ONLY } from "./jvm";

const MAX_BENCHMARKS = 8;
/** The method that JMH generates around a benchmark, which has the timed loop. */
const JMH_STUB = /^(.*)_avgt_jmhStub$/;

/** By the name of each of the learner's classes, with its package: its source file. */
function classFilesIn(bytecode: string): Map<string, string> {
  const found = bytecode.matchAll(/^Compiled from "(.*)"\n.*?\b(?:class|interface) ([^\s<]+)/gm);
  return new Map([...found].map(([, file = "", name = ""]) => [name, file]));
}

/** The flags that make the JVM log its machine code for those classes, and for JMH's loops. */
function loggingFlags(classNames: readonly string[]): string[] {
  const methods = ["*::*_jmhStub", ...classNames.map((name) => `${name}::*`)];
  return [
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:+DebugNonSafepoints",
    "-XX:CompileCommand=quiet",
    "-XX:+LogVMOutput",
    "-XX:-DisplayVMOutput",
    "-XX:LogFile=/tmp/out/jit.log",
    ...methods.map((pattern) => `-XX:CompileCommand=print,${pattern}`),
  ];
}

/** Warms each benchmark up as a measurement does, with its first parameters, and has the JVM print what C2 made. */
async function runJit(context: JobContext, build: Build, classNames: string[]): Promise<CompiledMethod[]> {
  const { benchmarks = [], command, mounts } = await compile(context, build, "benchmarks");
  if (benchmarks.length === 0) {
    const message = "The JIT compiles only code that runs, so machine code needs a `@Benchmark` method.";
    throw new Failure("no-benchmarks", message);
  }
  const scope = new LimitScope(context, "run");
  const methods = new Map<string, CompiledMethod>();
  const families = [...new Set(benchmarks.map(({ family }) => family))];
  for (const family of families.slice(0, MAX_BENCHMARKS)) {
    const benchmarkIndex = benchmarks.findIndex((benchmark) => benchmark.family === family);
    const [java = "", ...args] = command(0, { benchmarkIndex, liveProcesses: 1 });
    const warmUp = [java, ...loggingFlags(classNames), ...args.with(-1, WARM_UP_ONLY)];
    const files = await scope.run({ commands: [warmUp], mounts }, family);
    if (!files) throw crashFailure(`${family} failed while it was warming up: see its output.`, scope.output.text);
    for (const compiled of compiledMethods(files.get("jit.log")?.toString() ?? "")) {
      const name = `${compiled.className}::${compiled.method}`;
      if (!methods.has(name)) methods.set(name, compiled);
    }
  }
  if (methods.size > 0) return [...methods.values()];
  const message =
    "C2 compiled none of it. It may be too slow to grow hot, or have failed, or a flag may have turned C2 off.";
  throw new Failure("rejected", message, { output: scope.output.text });
}

/** objdump's text for each method. */
async function disassemble(context: JobContext, methods: readonly CompiledMethod[], syntax: string): Promise<string[]> {
  const binaries = Object.fromEntries(methods.map(({ hex }, index) => [`/code/${index}`, Buffer.from(hex, "hex")]));
  const options = ["-Dz", "-bbinary", "-mi386:x86-64", `-M${syntax}`, "--no-show-raw-insn"];
  const scope = new LimitScope(context, "compile", context.limits.outputBytes);
  await scope.runOwn("the disassembly", {
    commands: [[binutil("objdump"), ...options, ...Object.keys(binaries)]],
    mounts: compilerMounts(context, HARNESS_COMPILER),
    files: binaries,
  });
  return scope.output.text.split(/^\/code\/\d+:/m).slice(1);
}

/** JMH's `Sums_branchy_jmhTest.branchy_avgt_jmhStub` is called "Sums.branchy() in JMH's loop". */
function displayName({ className, method }: CompiledMethod): string {
  const withoutPackage = className.replace(/.*\./, "");
  const benchmark = JMH_STUB.exec(method)?.[1];
  if (!benchmark) return `${withoutPackage}.${method}()`;
  return `${withoutPackage.replace(`_${benchmark}_jmhTest`, "")}.${benchmark}()${IN_JMH_LOOP}`;
}

/** The benchmarks' loops come first. */
export async function listMachineCode(
  context: JobContext,
  build: Build,
  bytecode: string,
  { syntax = "intel" }: ListingOptions,
): Promise<ListedFunction[]> {
  const classFiles = classFilesIn(bytecode);
  const methods = await runJit(context, build, [...classFiles.keys()]);
  const disassemblies = await disassemble(context, methods, syntax);
  const functions = methods.map((method, index): ListedFunction => {
    const file = classFiles.get(method.className) ?? build.files[0].name;
    return { name: displayName(method), file, lines: jitLines(method, disassemblies[index] ?? "", classFiles, file) };
  });
  const loops = functions.filter(({ name }) => name.endsWith(IN_JMH_LOOP));
  const others = functions.filter(({ name }) => !name.endsWith(IN_JMH_LOOP));
  return [...loops, ...others];
}
