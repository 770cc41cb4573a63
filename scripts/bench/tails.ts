// Measures how often the verdict at p99 is wrong on identical code, and how often it finds a planted 2x.
import { say } from "../../runner/src/cli/terminal";
import { Runner } from "../../runner/src/jobs/runner";
import type { JobRequest } from "../../runner/src/protocol/jobs";
import type { BenchResult, Tail, Verdict } from "../../runner/src/protocol/results";
import { median } from "../../runner/src/statistics/intervals";
import { workloadFile } from "./accuracy";

const PERCENTILE = 99;

/** A job whose first latency is the original, whose second is a copy, and whose third has the planted tail. */
interface Subject {
  title: string;
  kind: "bench" | "program";
  file: string;
  flagsOfBuilds: string[];
  /** How many runs it gets for each that is asked for. The quicker the job, the more. */
  weight: number;
}

const SUBJECTS: Subject[] = [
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

interface Trial {
  copy: Tail;
  planted: Tail;
}

function requestOf({ kind, file, flagsOfBuilds }: Subject): JobRequest {
  const code = {
    files: [{ name: file, content: workloadFile(file) }],
    libraries: [],
    builds: flagsOfBuilds.map((flags) => ({ flags })),
  };
  return kind === "bench" ? { kind, ...code, tail: true } : { kind, ...code };
}

async function trialOf(runner: Runner, subject: Subject): Promise<Trial> {
  const job = await runner.complete(requestOf(subject));
  if (job.status !== "ok") throw new Error(`${subject.title} did not run. ${job.message}`);
  const { tails = [] } = job.combined ?? (job.builds[0] as BenchResult);
  const [copy, planted] = tails.filter(({ percentile }) => percentile === PERCENTILE);
  if (!copy || !planted) throw new Error(`${subject.title} gave no verdict at p${PERCENTILE}.`);
  const brief = [copy, planted].map(({ verdict, speedup, low, high }) => `${verdict} ${speedup} (${low} to ${high})`);
  say([subject.title, ...brief].join("  "));
  return { copy, planted };
}

function rowOf(title: string, trials: Trial[]): string[] {
  const count = (side: keyof Trial, ...verdicts: Verdict[]): string =>
    String(trials.filter((trial) => verdicts.includes(trial[side].verdict)).length);
  const halfWidth = median(trials.map(({ copy }) => ((copy.high ?? NaN) - (copy.low ?? NaN)) / 2));
  const factor = median(trials.map(({ planted }) => 1 / (planted.speedup ?? NaN)));
  return [
    title,
    String(trials.length),
    `±${(100 * halfWidth).toFixed(1)}%`,
    count("copy", "same"),
    count("copy", "faster", "slower"),
    `${factor.toFixed(2)}x`,
    count("planted", "slower"),
    count("planted", "faster", "same"),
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

export async function tailAccuracy(runs: number): Promise<string[][]> {
  const runner = new Runner();
  const rows: string[][] = [];
  const all: Trial[] = [];
  try {
    for (const subject of SUBJECTS) {
      const trials: Trial[] = [];
      while (trials.length < runs * subject.weight) trials.push(await trialOf(runner, subject));
      rows.push(rowOf(subject.title, trials));
      all.push(...trials);
    }
  } finally {
    await runner.close();
  }
  return [HEADINGS, ...rows, rowOf("All", all)];
}
