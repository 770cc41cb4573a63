import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { jarsOf } from "../../toolchains/maven";
import type { Toolchain } from "../../toolchains/pinned";
import type { Workshop } from "../language";
import { harnessSources, inSandbox } from "../sources";
import { Stage } from "../stage";

export const BUILD_CLASS = "org.openjdk.jmh.runner.Build";
export const FORK_CLASS = "org.openjdk.jmh.runner.Fork";

/** A JVM sizes its thread pools by the CPU count, and a whole heat has to fit the process limit. */
const MOST_CPUS = 4;

const QUIET = [
  "-XX:-UsePerfData",
  "-Xlog:disable",
  "-Dstdout.encoding=UTF-8",
  "-Dstderr.encoding=UTF-8",
  `-XX:ActiveProcessorCount=${Math.min(availableParallelism(), MOST_CPUS)}`,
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
  /** The command that runs `Build`, less its arguments. */
  build: string[];
  /** The start of a fork's command. */
  fork: string[];
  classPath: string;
  key: string;
}

/** Builds the harness for a JDK, with an archive of ready-parsed classes that halves the time of every build. */
export async function prepareJvm(workshop: Workshop, toolchain: Toolchain): Promise<Jvm> {
  const { home, artifacts, limits } = workshop;
  const sources = await harnessSources("java");
  const jdk = `/opt/${toolchain.id}`;
  const tool = (name: string): string => `${jdk}/lib/jvm/bin/${name}`;
  const mounts = { [jdk]: home.prefix(toolchain), "/opt/jmh": home.prefix(toolchain.libraries) };
  const jmh = jarsOf(toolchain.libraries).map((jar) => `/opt/jmh/${jar}`);

  const jar = await artifacts.obtain([sources, toolchain.fingerprint, toolchain.libraries.fingerprint], () =>
    new Stage(workshop, "compile").runOwn("the Java harness", {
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
  const builder = [tool("java"), ...QUIET, ...SHORT_LIVED, heap, "-cp", classPath];

  const archive = await artifacts.obtain(["class archive", basename(jar), classPath], async () => {
    const files = await new Stage(workshop, "compile").runOwn("the class archive", {
      commands: [[...builder, "-XX:ArchiveClassesAtExit=/tmp/out/build.jsa", BUILD_CLASS, "/src/Rehearsal.java"]],
      mounts,
      files: { "/src/Rehearsal.java": REHEARSAL },
    });
    return new Map([...files].filter(([name]) => name === "build.jsa"));
  });
  mounts[`/archive/${toolchain.id}`] = archive;
  return {
    mounts,
    classPath,
    key: basename(jar),
    build: [...builder, `-XX:SharedArchiveFile=/archive/${toolchain.id}/build.jsa`, BUILD_CLASS],
    // JMH 1.37 uses sun.misc.Unsafe, about which JDK 24 and later print a warning.
    fork: [
      tool("java"),
      ...QUIET,
      ...(parseInt(toolchain.version) >= 24 ? ["--sun-misc-unsafe-memory-access=allow"] : []),
    ],
  };
}
