import { type CompiledMethod, compiledMethods } from "../../assembly/jitLog";
import { jitLines } from "../../assembly/x86/jitListing";
import { IN_JMH_LOOP } from "../../assembly/displayLines";
import { Failure } from "../../protocol/failure";
import type { ListingOptions } from "../../protocol/jobs";
import type { ListedFunction } from "../../protocol/results";
import { toolchainFor } from "../../toolchains/pinned";
import { COMPILER, compilerMounts } from "../cpp/compiler";
import type { Build, JobContext } from "../language";
import { crashed } from "../crashes";
import { LimitScope } from "../limitScope";
import { compile } from "./executable";

const MOST_BENCHMARKS = 8;
const STUB = /^(.*)_avgt_jmhStub$/;

/** By the name with its package, the file of each of the learner's classes. */
function classesIn(bytecode: string): Map<string, string> {
  const found = bytecode.matchAll(/^Compiled from "(.*)"\n.*?\b(?:class|interface) ([^\s<]+)/gm);
  return new Map([...found].map(([, file = "", name = ""]) => [name, file]));
}

/** Warms each benchmark up as a measurement does, with its first parameters, and has the JVM print what C2 made. */
async function compiledBy(context: JobContext, build: Build, classes: string[]): Promise<CompiledMethod[]> {
  const { benchmarks = [], command, mounts } = await compile(context, build, "benchmarks");
  if (benchmarks.length === 0) {
    throw new Failure(
      "no-benchmarks",
      "The JIT compiles only code that runs, so machine code needs a `@Benchmark` method.",
    );
  }
  const printing = [
    ...["-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints", "-XX:CompileCommand=quiet"],
    ...["-XX:+LogVMOutput", "-XX:-DisplayVMOutput", "-XX:LogFile=/tmp/out/jit.log"],
    ...["*::*_jmhStub", ...classes.map((name) => `${name}::*`)].map((methods) => `-XX:CompileCommand=print,${methods}`),
  ];
  const scope = new LimitScope(context, "run");
  const methods = new Map<string, CompiledMethod>();
  const firsts = [...benchmarks.entries()].filter(
    ([at, { family }]) => benchmarks.findIndex((each) => each.family === family) === at,
  );
  for (const [benchmarkIndex, { family }] of firsts.slice(0, MOST_BENCHMARKS)) {
    const [java = "", ...rest] = command(0, { benchmarkIndex, liveProcesses: 1 });
    const files = await scope.run(
      { commands: [[java, ...printing, ...rest.slice(0, -1), "rehearsal"]], mounts },
      family,
    );
    if (!files) throw crashed(`${family} failed while it was warming up: see its output.`, scope.output.text);
    for (const each of compiledMethods(files.get("jit.log")?.toString() ?? "")) {
      const name = `${each.className}::${each.method}`;
      if (!methods.has(name)) methods.set(name, each);
    }
  }
  if (methods.size > 0) return [...methods.values()];
  const message =
    "C2 compiled none of it. It may be too slow to grow hot, or have failed, or a flag may have turned C2 off.";
  throw new Failure("rejected", message, { output: scope.output.text });
}

export async function machineCode(
  context: JobContext,
  build: Build,
  bytecode: string,
  { syntax }: ListingOptions,
): Promise<ListedFunction[]> {
  const classes = classesIn(bytecode);
  const methods = await compiledBy(context, build, [...classes.keys()]);
  const binaries = Object.fromEntries(methods.map(({ hex }, at) => [`/code/${at}`, Buffer.from(hex, "hex")]));
  const scope = new LimitScope(context, "compile", context.limits.outputBytes);
  const options = ["-Dz", "-bbinary", "-mi386:x86-64", `-M${syntax ?? "intel"}`, "--no-show-raw-insn"];
  await scope.runOwn("the disassembly", {
    commands: [[`${COMPILER}/bin/x86_64-conda-linux-gnu-objdump`, ...options, ...Object.keys(binaries)]],
    mounts: compilerMounts(context, toolchainFor("cpp")),
    files: binaries,
  });
  const texts = scope.output.text.split(/^\/code\/\d+:/m).slice(1);
  const functions = methods.map((each, at): ListedFunction => {
    const benchmark = STUB.exec(each.method)?.[1];
    const owner = each.className.replace(/.*\./, "").replace(`_${benchmark}_jmhTest`, "");
    const file = classes.get(each.className) ?? build.files[0].name;
    const name = benchmark ? `${owner}.${benchmark}()${IN_JMH_LOOP}` : `${owner}.${each.method}()`;
    return { name, file, lines: jitLines(each, texts[at] ?? "", classes, file) };
  });
  return functions.sort((a, b) => Number(b.name.endsWith(IN_JMH_LOOP)) - Number(a.name.endsWith(IN_JMH_LOOP)));
}
