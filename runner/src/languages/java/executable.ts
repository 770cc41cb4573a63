import { basename } from "node:path";
import { Failure } from "../../protocol/failure";
import type { Build, Executable, Shape, Workshop } from "../language";
import { codeOnly } from "../sources";
import { type Built, buildSnippet, modulesFor } from "./build";
import { refuseFlag } from "./flags";
import { type Fork, forksOf, notesOn } from "./forks";
import { FORK_CLASS } from "./jvm";

/** The share of the memory limit that is divided among the forks' heaps. */
const HEAP_SHARE = 0.6;
const FIRST_HEAP_MIB = 64;
const INCUBATING = /^WARNING: Using incubator modules: jdk\.incubator\.vector\n/gm;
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

export async function compile(workshop: Workshop, build: Build, shape: Shape): Promise<Executable> {
  const built = await buildSnippet(workshop, build);
  const { jvm, libraries, folder, diagnostics } = built;
  const inside = `/programs/${basename(folder)}`;
  const launch = (chosen: string[], alive: number): string[] => {
    const unless = (given: RegExp, flag: string): string[] => (chosen.some((each) => given.test(each)) ? [] : [flag]);
    const heapMiB = Math.floor((workshop.limits.runMemoryBytes * HEAP_SHARE) / alive / 2 ** 20);
    return [
      ...jvm.fork,
      ...modulesFor(build.files),
      `-XX:CompileCommandFile=${inside}/hints.txt`,
      ...unless(/^-XX:\+Use\w+GC$/, "-XX:+UseG1GC"),
      ...unless(/^-Xm[sx]/, `-Xmx${heapMiB}m`),
      // A long warm-up would have touched the whole heap. Without one, allocating would be timed with its page faults.
      ...unless(/^-Xms/, "-XX:+AlwaysPreTouch"),
      ...unless(/^-Xm[snx]/, `-Xms${Math.min(FIRST_HEAP_MIB, heapMiB)}m`),
      ...chosen,
      ...["-cp", [jvm.classPath, `${inside}/snippet.jar`, ...libraries.jars].join(":")],
    ];
  };
  const shared = {
    diagnostics,
    mounts: { ...jvm.mounts, ...libraries.mounts, [inside]: folder },
    unoptimised: build.flags.some((flag) => UNOPTIMISED.test(flag)),
    chatter: INCUBATING,
  };
  if (shape === "program") {
    const command = [...launch(build.flags, 1), mainClass(built, build)];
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
    notes: notesOn(forks, built, code),
    entrants: forks.map((fork) => ({ ...fork, unoptimised: fork.jvmArguments.some((flag) => UNOPTIMISED.test(flag)) })),
    command: (_pass, { entrant, alive } = { entrant: 0, alive: 1 }) => {
      const { jvmArguments, index, shots } = forks[entrant] as Fork;
      const harness = [FORK_CLASS, `${inside}/benchmarks.txt`, String(index), shots ? "shots" : "timed"];
      return [...launch([...jvmArguments, ...build.flags], alive), ...harness];
    },
  };
}
