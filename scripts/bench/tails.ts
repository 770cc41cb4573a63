// Measures how often the verdict at p99 is wrong on identical code, and how often it finds a planted 2x.
import type { TextTable } from "../../runner/src/charts/textTables";
import { say } from "../../runner/src/cli/terminal";
import { Runner } from "../../runner/src/jobs/runner";
import type { JobRequest } from "../../runner/src/protocol/jobs";
import type { BenchResult } from "../../runner/src/protocol/results";
import { median } from "../../runner/src/statistics/intervals";
import { workloadFile } from "./snippets";
import { type CalibrationRun, countVerdicts, describeRun, typicalInterval } from "./verdicts";

const PERCENTILE = 99;

/** A job whose first latency is the original, whose second is a copy, and whose third has the planted tail. */
interface Workload {
  title: string;
  kind: "bench" | "program";
  file: string;
  flagsOfBuilds: string[];
  /** How many runs it gets for each that is asked for. The quicker the job, the more. */
  weight: number;
}

const WORKLOADS: Workload[] = [
  { title: "C++ benchmarks", kind: "bench", file: "tails.cpp", flagsOfBuilds: ["-fno-ipa-icf"], weight: 2 },
  { title: "Java benchmarks", kind: "bench", file: "Tails.java", flagsOfBuilds: [""], weight: 0.8 },
  { title: "One program", kind: "program", file: "tails.cpp", flagsOfBuilds: ["-fno-ipa-icf -DPROGRAM"], weight: 4 },
  {
    title: "Builds of a program",
    kind: "program",
    file: "tails.cpp",
    flagsOfBuilds: ["-DPROGRAM -DSTALL=1", "-DPROGRAM -DSTALL=1 -DCOPY", "-DPROGRAM -DSTALL=2"],
    weight: 4,
  },
];

function requestOf({ kind, file, flagsOfBuilds }: Workload): JobRequest {
  const code = {
    files: [{ name: file, content: workloadFile(file) }],
    libraries: [],
    builds: flagsOfBuilds.map((flags) => ({ flags })),
  };
  return kind === "bench" ? { kind, ...code, tail: true } : { kind, ...code };
}

async function runOnce(runner: Runner, workload: Workload): Promise<CalibrationRun> {
  const job = await runner.complete(requestOf(workload));
  if (job.status !== "ok") throw new Error(`${workload.title} did not run. ${job.message}`);
  const { tails = [] } = job.combined ?? (job.builds[0] as BenchResult);
  const [copy, planted] = tails.filter(({ percentile }) => percentile === PERCENTILE);
  if (!copy || !planted) throw new Error(`${workload.title} gave no verdict at p${PERCENTILE}.`);
  say(`${workload.title}  ${describeRun({ copy, planted })}`);
  return { copy, planted };
}

function rowOf(title: string, runs: CalibrationRun[]): string[] {
  const slowdown = median(runs.map(({ planted }) => 1 / (planted.speedup ?? NaN)));
  return [
    title,
    String(runs.length),
    typicalInterval(runs),
    countVerdicts(runs, "copy", ["same"]),
    countVerdicts(runs, "copy", ["faster", "slower"]),
    `${slowdown.toFixed(2)}x`,
    countVerdicts(runs, "planted", ["slower"]),
    countVerdicts(runs, "planted", ["faster", "same"]),
  ];
}

const HEADINGS = [
  "What is timed",
  "Runs",
  "Interval",
  "Copy `same`",
  "Copy wrong",
  "Planted, as measured",
  "Planted found",
  "Planted wrong",
];

export async function tailAccuracy(runs: number): Promise<TextTable[]> {
  const runner = new Runner();
  const rows: string[][] = [];
  const all: CalibrationRun[] = [];
  try {
    for (const workload of WORKLOADS) {
      const results: CalibrationRun[] = [];
      while (results.length < runs * workload.weight) results.push(await runOnce(runner, workload));
      rows.push(rowOf(workload.title, results));
      all.push(...results);
    }
  } finally {
    await runner.close();
  }
  const table = [HEADINGS, ...rows, rowOf("All", all)];
  return [table];
}
