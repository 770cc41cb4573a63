import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { listBytecode } from "../../assembly/bytecode";
import { Failure } from "../../protocol/failure";
import { baselineAmong } from "../../statistics/summary";
import type { Build, Entrant, Language, Listing, Program, Workshop } from "../language";
import { codeOnly } from "../sources";
import { type Built, buildSnippet, SUPPLIED_PACKAGE } from "./build";
import { refuseFlag } from "./flags";
import { FORK_CLASS, prepareJvm } from "./jvm";

/** As many JVMs as fit the default process and memory limits together. */
const MOST_FORKS = 6;
/** The share of the memory limit that is divided among the forks' heaps. */
const HEAP_SHARE = 0.6;
const BLACKHOLES = [
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:+UnlockExperimentalVMOptions",
  "-DcompilerBlackholesEnabled=true",
];

interface Fork extends Entrant {
  /** Its place in the harness's own list. */
  index: number;
  jvmArguments: string[];
}

/** JMH lists methods alphabetically, but the baseline is the first in the source. */
function forksOf({ benchmarks }: Built, source: string): Fork[] {
  const code = codeOnly(source);
  const lastPart = (method: string, parts = 1): string => method.split(".").slice(-parts).join(".");
  const position = (method: string): number => {
    const declared = new RegExp(
      `@(?:[\\w.]+\\.)?Benchmark\\b[^;]*?\\s${lastPart(method).replaceAll("$", "\\$")}\\s*\\(`,
      "g",
    );
    const owner = (method.split(".").at(-2) ?? "").replaceAll("$", "\\$");
    declared.lastIndex = Math.max(0, code.search(new RegExp(`\\bclass\\s+${owner}\\b`)));
    const match = declared.exec(code);
    return match ? match.index + match[0].length : code.length;
  };
  const methods = [...new Set(benchmarks.map(({ method }) => method))];
  const positions = new Map(methods.map((method) => [method, position(method)]));
  const ambiguous = new Set(methods.map((method) => lastPart(method))).size < methods.length;
  return benchmarks
    .map(({ method, ...rest }, index) => ({ ...rest, index, method, family: lastPart(method, ambiguous ? 2 : 1) }))
    .sort((a, b) => (positions.get(a.method) ?? 0) - (positions.get(b.method) ?? 0));
}

/** Forks with equal arguments share a heat. Where there are too many for one, the baseline joins each of several. */
export function groupForks<T extends Entrant>(forks: T[], most: number, baselineFamily?: string): T[][] {
  return [...new Set(forks.map(({ args }) => args))].flatMap((args) => {
    const peers = forks.filter((fork) => fork.args === args);
    const baseline = baselineAmong(peers, ({ family }) => family, baselineFamily) as T;
    const variants = peers.filter((fork) => fork !== baseline);
    const groups: T[][] = [];
    do groups.push([baseline, ...variants.splice(0, most - 1)]);
    while (variants.length > 0);
    return groups;
  });
}

async function compile(workshop: Workshop, build: Build): Promise<Program> {
  const built = await buildSnippet(workshop, build);
  const { jvm, folder, diagnostics } = built;
  const forks = forksOf(built, build.files.map(({ content }) => content).join("\n"));
  for (const flag of forks.flatMap(({ jvmArguments }) => jvmArguments)) {
    const advice = refuseFlag(flag);
    if (advice) throw new Failure("rejected", `The JVM argument ${flag} in @Fork is not allowed. ${advice}`);
  }
  const inside = `/programs/${basename(folder)}`;
  const command = (fork: Fork, alive: number): string[] => {
    const chosen = [...fork.jvmArguments, ...build.flags];
    const unless = (given: RegExp, flag: string): string[] => (chosen.some((each) => given.test(each)) ? [] : [flag]);
    const heapMiB = Math.floor((workshop.limits.runMemoryBytes * HEAP_SHARE) / alive / 2 ** 20);
    return [
      ...jvm.fork,
      ...BLACKHOLES,
      `-XX:CompileCommandFile=${inside}/hints.txt`,
      ...unless(/^-XX:\+Use\w+GC$/, "-XX:+UseG1GC"),
      ...unless(/^-Xm[sx]/, `-Xmx${heapMiB}m`),
      ...chosen,
      ...["-cp", `${jvm.classPath}:${inside}/snippet.jar`, FORK_CLASS, `${inside}/benchmarks.txt`, String(fork.index)],
    ];
  };
  return {
    diagnostics,
    mounts: { ...jvm.mounts, [inside]: folder },
    entrants: forks,
    heats: (_pass, { baseline, builds }) =>
      groupForks(forks, Math.max(2, Math.floor(MOST_FORKS / builds)), baseline).map((group) =>
        group.map((fork) => ({ command: command(fork, group.length * builds), entrants: [fork] })),
      ),
  };
}

async function list(workshop: Workshop, build: Build): Promise<Listing> {
  const { folder, diagnostics } = await buildSnippet(workshop, build);
  const javap = await readFile(join(folder, "bytecode.txt"), "utf8");
  return { functions: listBytecode(javap.replaceAll(`${SUPPLIED_PACKAGE}/`, "")), diagnostics };
}

export const java: Language = {
  library: "jmh",
  companionFile: /\.java$/,
  plan: { passes: 5, roundsPerPass: 20, budgetMs: 15_000, margin: 0.05, band: 0.1, warmTogether: true, finishes: true },
  noBenchmarks: "Put `@Benchmark` on a public method, and import `org.openjdk.jmh.annotations.*`.",
  refuseFlag,
  prepare: prepareJvm,
  anticipate: () => undefined,
  list,
  compile,
};
