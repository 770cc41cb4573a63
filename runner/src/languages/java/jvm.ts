import { basename } from "node:path";
import { jarsOf } from "../../toolchains/maven";
import type { Toolchain } from "../../toolchains/pinned";
import { coresLibrary } from "../cpp/harness";
import type { JobContext } from "../language";
import { harnessSources, inSandbox } from "../sources";
import { LimitScope } from "../limitScope";

export const BUILD_CLASS = "org.openjdk.jmh.runner.Build";
export const FORK_CLASS = "org.openjdk.jmh.runner.Fork";

/** A JVM sizes its thread pools by the CPU count, and all that take turns have to fit the process limit. */
const MOST_CPUS = 4;

const QUIET = ["-XX:-UsePerfData", "-Xlog:disable", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
const BLACKHOLES = [
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:+UnlockExperimentalVMOptions",
  "-DcompilerBlackholesEnabled=true",
];
/** For tools, which end before the optimising JIT would pay. */
const SHORT_LIVED = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

/** A snippet whose build and run load the classes that all snippets need. */
const REHEARSAL = `package rehearsal;
import org.openjdk.jmh.annotations.*;
@State(Scope.Thread) public class Rehearsal {
  @Param("1") int size;
  @Setup public void prepare() { Runnable task = () -> {}; task.run(); }
  @Benchmark public String run() { return "size " + size; }
}`;

export interface Jvm {
  mounts: Record<string, string>;
  /** The command that runs `Build` with those further jars, less its arguments. */
  build(jars: string[]): string[];
  /** The start of a fork's command. */
  fork: string[];
  classPath: string;
  key: string;
}

/** Builds the harness for a JDK, with archives of ready-parsed classes that halve the time of a build and of a start. */
export async function prepareJvm(context: JobContext, toolchain: Toolchain): Promise<Jvm> {
  const { home, artifacts, limits } = context;
  const sources = harnessSources("java");
  const jdk = `/opt/${toolchain.id}`;
  const tool = (name: string): string => `${jdk}/lib/jvm/bin/${name}`;
  const mounts = { [jdk]: home.prefix(toolchain), "/opt/jmh": home.prefix(toolchain.libraries) };
  const jmh = jarsOf(toolchain.libraries).map((jar) => `/opt/jmh/${jar}`);

  const jar = await artifacts.obtain([sources, toolchain.fingerprint, toolchain.libraries.fingerprint], () =>
    new LimitScope(context, "compile").runOwn("the Java harness", {
      commands: [
        [tool("java"), ...SHORT_LIVED, "/src/Bootstrap.java", jmh.join(":"), ...Object.keys(inSandbox(sources))],
      ],
      mounts,
      files: inSandbox(sources),
    }),
  );
  mounts[`/harness/${toolchain.id}`] = jar;
  const classPath = [...jmh, `/harness/${toolchain.id}/harness.jar`].join(":");
  const heap = `-Xmx${Math.floor((limits.compileMemoryBytes * 0.6) / 2 ** 20)}m`;
  const java = [tool("java"), ...QUIET, `-XX:ActiveProcessorCount=${Math.min(context.cores.length, MOST_CPUS)}`];
  const builder = (jars: string[]): string[] => [...java, ...SHORT_LIVED, heap, "-cp", [classPath, ...jars].join(":")];

  const built = `/rehearsal/${toolchain.id}`;
  const rehearsal = await artifacts.obtain(["build archive", basename(jar), classPath, REHEARSAL], () =>
    new LimitScope(context, "compile").runOwn("the builder's class archive", {
      commands: [[...builder([]), "-XX:ArchiveClassesAtExit=/tmp/out/build.jsa", BUILD_CLASS, "/src/Rehearsal.java"]],
      mounts,
      files: { "/src/Rehearsal.java": REHEARSAL },
    }),
  );
  mounts[built] = rehearsal;

  // JMH 1.37 uses sun.misc.Unsafe, about which JDK 24 and later print a warning.
  const unsafe = parseInt(toolchain.version) >= 24 ? ["--sun-misc-unsafe-memory-access=allow"] : [];
  mounts["/native"] = await coresLibrary(context);
  const fork = [...java, ...BLACKHOLES, ...unsafe, "-Djava.library.path=/native", "--enable-native-access=ALL-UNNAMED"];
  // An archive serves only a class path that starts with the one that it was made with.
  const forkPath = `${classPath}:${built}/snippet.jar`;
  const rehearse = ["-cp", forkPath, FORK_CLASS, `${built}/benchmarks.txt`, "0", "rehearsal"];
  mounts[`/archive/${toolchain.id}`] = await artifacts.obtain(["fork archive", basename(rehearsal)], () =>
    new LimitScope(context, "compile").runOwn("the forks' class archive", {
      commands: [[...fork, "-XX:+UseG1GC", heap, "-XX:ArchiveClassesAtExit=/tmp/out/fork.jsa", ...rehearse]],
      mounts,
    }),
  );
  return {
    mounts,
    classPath: forkPath,
    key: basename(jar),
    build: (jars) => [...builder(jars), `-XX:SharedArchiveFile=${built}/build.jsa`, BUILD_CLASS],
    fork: [...fork, `-XX:SharedArchiveFile=/archive/${toolchain.id}/fork.jsa`],
  };
}
