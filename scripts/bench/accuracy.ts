// Measures how often the verdict on a mean is wrong on identical code, and how often it finds a planted slowdown.
import { spawn } from "node:child_process";
import type { TextTable } from "../../runner/src/charts/textTables";
import { say } from "../../runner/src/cli/terminal";
import { Runner, snippetJob } from "../../runner/src/jobs/runner";
import type { Comparison } from "../../runner/src/protocol/results";
import { plainRun } from "./peers";
import { withoutMethod, workloadFile, type WorkloadLanguage } from "./snippets";
import { type CalibrationRun, countVerdicts, describeRun, formatPercent, typicalInterval } from "./verdicts";

const WORKLOADS = ["Branchy", "MemoryBound", "Allocating", "SubNanosecond", "SlowSetUp", "Threaded"];

const HEADINGS = [
  "Workload",
  "Runs",
  "Library's error",
  "Our error",
  "Interval",
  "Copy `same`",
  "Copy wrong",
  "Planted found",
  "Planted wrong",
];

/** Keeps one core busy for as long as its parent lives. */
const SPIN = "const parent = process.ppid; while (process.ppid === parent) for (let i = 0; i < 1e8; i++);";

interface WorkloadRun extends CalibrationRun {
  workload: string;
  /** The library's own ratio of the original's time to the copy's. */
  libraryRatio: number | undefined;
}

interface WorkloadJobs {
  /** One for each job. The first has the original and its copy. */
  sources: [string, ...string[]];
  flags: string[];
}

function cppJobs(workload: string, run: number): WorkloadJobs {
  // Each run has its code at another place in a page.
  const padding = (run * 1237) % 4096;
  // These are not given as flags, because every new set of flags has its headers precompiled again.
  const source = workloadFile("calibration.cpp")
    .replace("#define WORKLOAD Branchy", `#define WORKLOAD ${workload}`)
    .replace("#define PADDING 0", `#define PADDING ${padding}`);
  return { sources: [source], flags: ["-fno-ipa-icf"] };
}

function javaJobs(workload: string): WorkloadJobs {
  const threads = workload === "Threaded" ? 2 : 1;
  const source = workloadFile("Calibration.java").replace("@Threads(1)", `@Threads(${threads})`);
  // A third JVM would take a third of the forks from a job of the usual size, so there are two jobs.
  const sources: WorkloadJobs["sources"] = [withoutMethod(source, "planted"), withoutMethod(source, "copy")];
  return { sources, flags: [`-Dworkload=${workload}`] };
}

const JOBS = { cpp: cppJobs, java: javaJobs };

async function runWorkload(
  runner: Runner,
  language: WorkloadLanguage,
  workload: string,
  run: number,
  withLibrary: boolean,
): Promise<WorkloadRun> {
  const { sources, flags } = JOBS[language](workload, run);
  const comparisons: Comparison[] = [];
  for (const source of sources) {
    const result = await runner.run(snippetJob("bench", { source, language, flags: flags.join(" ") }));
    if (result.status !== "ok") throw new Error(`${workload} did not run. ${result.message}\n${result.output}`);
    comparisons.push(...result.comparisons);
  }
  const [copy, planted] = comparisons;
  if (!copy || !planted) throw new Error(`A benchmark of ${workload} failed.`);
  await runner.worker.cores.idleTasksDone();
  if (!withLibrary) return { workload, copy, planted, libraryRatio: undefined };
  const [originalTime = NaN, copyTime = NaN] = await plainRun(language, sources[0], flags);
  return { workload, copy, planted, libraryRatio: originalTime / copyTime };
}

async function runWorkloads(language: WorkloadLanguage, runs: number, withLibrary: boolean): Promise<WorkloadRun[]> {
  const runner = new Runner();
  const results: WorkloadRun[] = [];
  for (let run = 0; run < runs; run++) {
    for (const workload of process.env.HOTPATH_WORKLOADS?.split(",") ?? WORKLOADS) {
      const result = await runWorkload(runner, language, workload, run, withLibrary);
      say(`${language}  ${workload}  ${describeRun(result)}`);
      results.push(result);
    }
  }
  await runner.close();
  return results;
}

/** The root mean square of how far the ratios are from 1. */
function rmsError(ratios: (number | null | undefined)[]): string {
  const squares = ratios.map((ratio) => ((ratio ?? NaN) - 1) ** 2);
  const meanSquare = squares.reduce((sum, square) => sum + square, 0) / squares.length;
  return formatPercent(Math.sqrt(meanSquare));
}

function rowOf(title: string, runs: WorkloadRun[]): string[] {
  const libraryRatios = runs.map(({ libraryRatio }) => libraryRatio);
  return [
    title,
    String(runs.length),
    libraryRatios.includes(undefined) ? "not run" : rmsError(libraryRatios),
    rmsError(runs.map(({ copy }) => copy.speedup)),
    typicalInterval(runs),
    countVerdicts(runs, "copy", ["same"]),
    countVerdicts(runs, "copy", ["faster", "slower"]),
    countVerdicts(runs, "planted", ["slower"]),
    countVerdicts(runs, "planted", ["faster", "same"]),
  ];
}

export async function accuracy(language: WorkloadLanguage, runs: number, withLibrary: boolean): Promise<TextTable[]> {
  const results = await runWorkloads(language, runs, withLibrary);
  const workloads = [...new Set(results.map(({ workload }) => workload))];
  const resultsOf = (name: string): WorkloadRun[] => results.filter(({ workload }) => workload === name);
  const table = [HEADINGS, ...workloads.map((name) => rowOf(name, resultsOf(name))), rowOf("All", results)];
  return [table];
}

/** The same workloads, while another program keeps one core busy. */
export async function accuracyWhenBusy(runs: number, withLibrary: boolean): Promise<TextTable[]> {
  const neighbour = spawn(process.execPath, ["-e", SPIN], { stdio: "ignore" });
  try {
    const cpp = await runWorkloads("cpp", runs, withLibrary);
    const java = await runWorkloads("java", Math.ceil(runs / 3), withLibrary);
    const table = [HEADINGS, rowOf("C++, all", cpp), rowOf("Java, all", java)];
    return [table];
  } finally {
    neighbour.kill();
  }
}
