import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { say } from "../../runner/src/cli/terminal";
import { Runner, snippetJob } from "../../runner/src/jobs/runner";
import type { LanguageId } from "../../runner/src/protocol/languages";
import type { Comparison, Verdict } from "../../runner/src/protocol/results";
import { median } from "../../runner/src/statistics/intervals";
import { root } from "../steps";
import { plainRun } from "./peers";

const WORKLOADS = ["Branchy", "MemoryBound", "Allocating", "SubNanosecond", "SlowSetUp", "Threaded"];

interface Trial {
  workload: string;
  copy: Comparison;
  planted: Comparison;
  /** The library's own ratio of the original's time to the copy's. */
  peer: number | undefined;
}

export function workloadFile(name: string): string {
  return readFileSync(join(root, "scripts", "bench", "workloads", name), "utf8");
}

function inputs(language: LanguageId, workload: string, run: number): { source: string; flags: string[] } {
  if (language === "cpp") {
    // These are not given as flags, because every new set of flags has its headers precompiled again.
    const source = workloadFile("calibration.cpp")
      .replace("#define WORKLOAD Branchy", `#define WORKLOAD ${workload}`)
      .replace("#define PADDING 0", `#define PADDING ${(run * 1237) % 4096}`);
    return { source, flags: ["-fno-ipa-icf"] };
  }
  const threads = `@Threads(${workload === "Threaded" ? 2 : 1})`;
  return {
    source: workloadFile("Calibration.java").replace("@Threads(1)", threads),
    flags: [`-Dworkload=${workload}`],
  };
}

/** The Java workload with one of its three methods left out. */
export function without(source: string, method: string): string {
  return source.replace(new RegExp(`@Benchmark(?=\\s+public void ${method})`), "");
}

async function trials(language: LanguageId, runs: number, withPeer: boolean): Promise<Trial[]> {
  const runner = new Runner();
  const all: Trial[] = [];
  for (let run = 0; run < runs; run++) {
    for (const workload of process.env.HOTPATH_WORKLOADS?.split(",") ?? WORKLOADS) {
      const { source, flags } = inputs(language, workload, run);
      // A third JVM would take a third of the forks from a job of the usual size, so Java's are two jobs.
      const jobs = language === "cpp" ? [source] : [without(source, "planted"), without(source, "copy")];
      const comparisons: Comparison[] = [];
      for (const code of jobs) {
        const result = await runner.run(snippetJob("bench", { source: code, language, flags: flags.join(" ") }));
        if (result.status !== "ok") throw new Error(`${workload} did not run. ${result.message}\n${result.output}`);
        comparisons.push(...result.comparisons);
      }
      const [copy, planted] = comparisons;
      if (!copy || !planted) throw new Error(`A benchmark of ${workload} failed.`);
      await runner.worker.cores.idleTasksDone();
      const [first = NaN, second = NaN] = withPeer ? await plainRun(language, jobs[0] ?? source, flags) : [];
      all.push({ workload, copy, planted, peer: withPeer ? first / second : undefined });
      const brief = [copy, planted].map(
        ({ verdict, speedup, low, high }) => `${verdict} ${speedup} (${low} to ${high})`,
      );
      say([language, workload, ...brief].join("  "));
    }
  }
  await runner.close();
  return all;
}

const percent = (fraction: number): string => `${(100 * fraction).toFixed(1)}%`;

function rmsError(ratios: (number | null | undefined)[]): string {
  return percent(Math.sqrt(ratios.reduce<number>((sum, ratio) => sum + ((ratio ?? NaN) - 1) ** 2, 0) / ratios.length));
}

function rowOf(name: string, all: Trial[]): string[] {
  const count = (side: "copy" | "planted", ...verdicts: Verdict[]): string =>
    String(all.filter((trial) => verdicts.includes(trial[side].verdict)).length);
  return [
    name,
    String(all.length),
    all.every(({ peer }) => peer !== undefined) ? rmsError(all.map(({ peer }) => peer)) : "not run",
    rmsError(all.map(({ copy }) => copy.speedup)),
    `±${percent(median(all.map(({ copy }) => ((copy.high ?? NaN) - (copy.low ?? NaN)) / 2)))}`,
    count("copy", "same"),
    count("copy", "faster", "slower"),
    count("planted", "slower"),
    count("planted", "faster", "same"),
  ];
}

const HEADINGS = [
  ...["Workload", "Runs", "Library's error", "Our error", "Interval"],
  ...["Copy `same`", "Copy wrong", "Planted found", "Planted wrong"],
];

export async function accuracy(language: LanguageId, runs: number, withPeer: boolean): Promise<string[][]> {
  const all = await trials(language, runs, withPeer);
  const workloads = [...new Set(all.map(({ workload }) => workload))];
  const own = (name: string): Trial[] => all.filter(({ workload }) => workload === name);
  return [HEADINGS, ...workloads.map((name) => rowOf(name, own(name))), rowOf("All", all)];
}

/** The same trials, while another program keeps one core busy. */
export async function underLoad(runs: number, withPeer: boolean): Promise<string[][]> {
  const spin = "const parent = process.ppid; while (process.ppid === parent) for (let i = 0; i < 1e8; i++);";
  const neighbour = spawn(process.execPath, ["-e", spin], { stdio: "ignore" });
  try {
    const cpp = await trials("cpp", runs, withPeer);
    const java = await trials("java", Math.ceil(runs / 3), withPeer);
    return [HEADINGS, rowOf("C++, all", cpp), rowOf("Java, all", java)];
  } finally {
    neighbour.kill();
  }
}
