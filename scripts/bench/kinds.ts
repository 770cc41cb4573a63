// Sets our answer beside the plain library's, for kinds of code that a careless method of measuring gets wrong.
import type { TextTable } from "../../runner/src/charts/textTables";
import { say } from "../../runner/src/cli/terminal";
import { Runner, snippetJob } from "../../runner/src/jobs/runner";
import { LANGUAGES } from "../../runner/src/protocol/languages";
import { formatTime } from "../../runner/src/protocol/wording/numbers";
import { referenceRun } from "./peers";
import { workloadFile, type WorkloadLanguage } from "./snippets";

interface Kind {
  title: string;
  language: WorkloadLanguage;
  file: string;
  flags: string[];
}

function cpp(name: string, title: string): Kind {
  return { title, language: "cpp", file: "kinds.cpp", flags: [`-DKIND=${name}`] };
}

function java(name: string, title: string, ...flags: string[]): Kind {
  return { title, language: "java", file: "Kinds.java", flags: [`-Dkind=${name}`, ...flags] };
}

const KINDS: Kind[] = [
  cpp("RareFlush", "work once in 10,000"),
  cpp("VeryRareFlush", "work once in 700,000"),
  cpp("RareSleep", "a sleep once in 10,000"),
  cpp("RareBusyWait", "a busy wait once in 100,000"),
  cpp("GrowingMap", "a map that grows"),
  cpp("FixedIterations", "fixed iterations"),
  cpp("FirstTouch", "pages touched for the first time"),
  cpp("SharedGlobal", "a global that set-up changes"),
  cpp("TrainedAllocator", "a heap that set-up changes"),
  cpp("EvictingNeighbour", "a variant that empties the caches"),
  java("RareFlush", "work once in 100,000"),
  java("RareSleep", "a sleep once in 10,000"),
  java("SurvivingGarbage", "garbage that must be copied"),
  java("Allocating", "a heap of 2 GiB", "-Xms2G", "-Xmx2G"),
  { title: "a set that grows for an iteration", language: "java", file: "IterationFixture.java", flags: [] },
];

const HEADINGS = ["Kind", "Library's times", "Our times", "Library's speed-up", "Our speed-up"];

const formatRatio = (value: number | null): string => value?.toPrecision(3) ?? "none";

export async function kinds(): Promise<TextTable[]> {
  const runner = new Runner();
  const table = [HEADINGS];
  for (const { title, language, file, flags } of KINDS) {
    const source = workloadFile(`kinds/${file}`);
    const result = await runner.run(snippetJob("bench", { source, language, flags: flags.join(" ") }));
    const [comparison] = result.comparisons;
    if (!comparison) throw new Error(`The pair for ${title} did not run. ${result.message}\n${result.output}`);
    await runner.worker.cores.idleTasksDone();
    const [baseline = NaN, variant = NaN] = await referenceRun(language, source, flags);
    const row = [
      `${LANGUAGES[language].title}, ${title}`,
      `${formatTime(baseline)}, ${formatTime(variant)}`,
      result.benchmarks.map(({ ns }) => formatTime(ns ?? NaN)).join(", "),
      formatRatio(baseline / variant),
      `${formatRatio(comparison.speedup)} (${formatRatio(comparison.low)} to ${formatRatio(comparison.high)})`,
    ];
    say(row.join("  "));
    table.push(row);
  }
  await runner.close();
  return [table];
}
