import { basename } from "node:path";
import { codeOnly } from "../../protocol/codeOnly";
import { Failure } from "../../protocol/failure";
import type { Build, Executable, ExecutableKind, JobContext } from "../language";
import { type Built, buildSnippet, modulesFor } from "./build";
import { refuseFlag } from "./flags";
import { type Fork, forksOf, mostAlive, notesOn } from "./forks";
import { fittedHeap, notesOnHeap, programHeap } from "./heap";
import { FORK_CLASS } from "./jvm";

const INCUBATING = /^WARNING: Using incubator modules: jdk\.incubator\.vector\n/gm;
const READS_CLOCK = /\b(nanoTime|currentTimeMillis|Instant\s*\.\s*now)\b/;
const UNOPTIMISED = /^-Xint$|^-XX:TieredStopAtLevel=[0-3]$/;

/** The class with a `main`, from the first file that has one. */
function mainClass({ bytecode }: Built, { files }: Build): string {
  const classes = bytecode
    .split(/^(?=Compiled from )/m)
    .filter((text) => /^ {2}.*\bvoid main\((java\.lang\.String(\[\]|\.\.\.))?\)/m.test(text));
  const text = files.flatMap(({ name }) => classes.filter((each) => each.startsWith(`Compiled from "${name}"`)))[0];
  const name = /\b(?:class|interface) ([^\s<]+)/.exec(text ?? "")?.[1];
  if (name) return name;
  throw new Failure("compile-error", "A program needs a `public static void main(String[] args)`.");
}

export async function compile(context: JobContext, build: Build, executableKind: ExecutableKind): Promise<Executable> {
  const built = await buildSnippet(context, build);
  const { jvm, libraries, folder, diagnostics } = built;
  const inside = `/programs/${basename(folder)}`;
  const { runMemoryBytes } = context.limits;
  const launch = (flags: string[]): string[] => [
    ...jvm.fork,
    ...modulesFor(build.files),
    `-XX:CompileCommandFile=${inside}/hints.txt`,
    ...(flags.some((flag) => /^-XX:\+Use\w+GC$/.test(flag)) ? [] : ["-XX:+UseG1GC"]),
    ...flags,
    "-cp",
    [jvm.classPath, `${inside}/snippet.jar`, ...libraries.jars].join(":"),
  ];
  const shared = {
    diagnostics,
    mounts: { ...jvm.mounts, ...libraries.mounts, [inside]: folder },
    unoptimised: build.flags.some((flag) => UNOPTIMISED.test(flag)),
    startupMessages: INCUBATING,
  };
  if (executableKind === "program") {
    const command = [...launch(programHeap(build.flags, runMemoryBytes)), mainClass(built, build)];
    return { ...shared, notes: [], command: () => command };
  }

  const code = build.files.map(({ content }) => codeOnly(content)).join("\n");
  const forks = forksOf(built, code);
  for (const flag of forks.flatMap(({ jvmArguments }) => jvmArguments)) {
    const advice = refuseFlag(flag);
    if (advice) throw new Failure("rejected", `The JVM argument ${flag} in @Fork is not allowed. ${advice}`);
  }
  return {
    ...shared,
    notes: [
      ...notesOn(forks, built, code),
      ...notesOnHeap(
        [...forks.flatMap(({ jvmArguments }) => jvmArguments), ...build.flags],
        runMemoryBytes / mostAlive(forks),
      ),
    ],
    benchmarks: forks.map((fork) => ({
      ...fork,
      unoptimised: fork.jvmArguments.some((flag) => UNOPTIMISED.test(flag)),
    })),
    command: (_round, { benchmarkIndex, liveProcesses } = { benchmarkIndex: 0, liveProcesses: 1 }) => {
      const { jvmArguments, index, shots } = forks[benchmarkIndex] as Fork;
      const harness = [FORK_CLASS, `${inside}/benchmarks.txt`, String(index), shots ? "shots" : "timed"];
      const flags = fittedHeap([...jvmArguments, ...build.flags], runMemoryBytes / liveProcesses);
      return [...launch([`-Dhotpath.readsClock=${READS_CLOCK.test(code)}`, ...flags]), ...harness];
    },
  };
}
