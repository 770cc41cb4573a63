import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { isData } from "../../protocol/languages";
import type { Diagnostic } from "../../protocol/results";
import { LINKER } from "../../toolchains/pinned";
import {
  type Build,
  type Executable,
  FOR_TAIL,
  type Language,
  type ExecutableKind,
  type JobContext,
} from "../language";
import { underCallgrind } from "./callgrind";
import { compilerMounts, LIBRARIES, offerPreludes, settingsOf } from "./compiler";
import { refuseFlag } from "./flags";
import { harness } from "./harness";
import { LAYOUTS, layoutScript } from "./layouts";
import { locateLibraries } from "./libraries";
import { layoutsOf, link } from "./link";
import { list } from "./listing";
import { profiling } from "./profiler";
import { instrumented, sanitizing } from "./sanitizers";
import { withTailHeader } from "./tailHeader";

/** What a program may read of the machine: its topology, caches and mitigations. */
const TOPOLOGY = ["/sys/devices/system/cpu", "/sys/devices/system/node"].filter(existsSync);

const CYCLE_COUNTER = /rdtsc|readcyclecounter|rte_get_tsc_cycles|0x0f, *0x31/i;

async function compile(context: JobContext, asked: Build, executableKind: ExecutableKind): Promise<Executable> {
  const build = instrumented(asked.forTail ? await withTailHeader(context, asked) : asked);
  const { toolchain, sanitizer } = build;
  const harnessFolder = executableKind === "benchmarks" ? await harness(context) : undefined;
  const key = [
    build.files,
    settingsOf(context, build, "object").key,
    basename(harnessFolder ?? ""),
    layoutScript([".text.f"], 1),
    layoutsOf(build),
    LINKER.fingerprint,
  ];
  const folder = await context.artifacts.obtain(key, () => link(context, build, harnessFolder));
  const inside = `/programs/${basename(folder)}`;
  const mounts = {
    [inside]: folder,
    ...Object.fromEntries(
      build.files.filter(({ name }) => isData(name)).map(({ name }) => [`/data/${name}`, join(folder, name)]),
    ),
    [LIBRARIES]: context.home.prefix(toolchain.libraries),
    ...locateLibraries(context.home, build).mounts,
    ...(executableKind === "program" && Object.fromEntries(TOPOLOGY.map((path) => [path, path]))),
    // A sanitizer's library and symboliser are the compiler's.
    ...(sanitizer && compilerMounts(context, toolchain)),
  };
  const command = (round: number): string[] => [`${inside}/layout-${round % layoutsOf(build)}`];
  return {
    diagnostics: JSON.parse(await readFile(join(folder, "diagnostics.json"), "utf8")) as Diagnostic[],
    mounts,
    ...(build.forTail && { environment: FOR_TAIL }),
    readsCycleCounter: build.files.some(({ content }) => CYCLE_COUNTER.test(content)),
    notes: [],
    unoptimised: /^-O[0g]$/.test(build.flags.findLast((flag) => flag.startsWith("-O")) ?? "-O0"),
    command,
    simulation: () => underCallgrind(context, command(0), mounts),
    profiling: () => profiling(context, build, `${inside}/layout-0`, mounts),
    ...(sanitizer && { sanitizing: sanitizing(build, sanitizer) }),
  };
}

export const cpp: Language = {
  library: "benchmark",
  companionFile: /\.(h|hh|hpp|inc|cpp|cc|cxx|csv)$/,
  plan: {
    rounds: LAYOUTS,
    longLoopMs: 500,
    shortLoopMs: 60,
    allLoopsMs: 6000,
    turnMs: 3,
    maxLiveProcesses: 16,
    budgetMs: 10_000,
    margin: 0.03,
    band: 0.05,
  },
  gradingWarmUpMs: 0,
  noBenchmarks:
    "Write a function that takes a `benchmark::State&`, and register it with `BENCHMARK(name);`. " +
    "A `main` of your own must call `benchmark::RunSpecifiedBenchmarks()`.",
  refuseFlag,
  prepare: harness,
  precompileHeaders: offerPreludes,
  list,
  compile,
};
