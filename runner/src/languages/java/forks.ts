// Describes the JVM that runs each of a snippet's benchmarks, which JMH calls a fork.
import { listBytecode } from "../../assembly/bytecode/javap";
import type { BenchmarkDefinition } from "../language";
import type { BuiltSnippet } from "./build";

export interface Fork extends BenchmarkDefinition {
  /** Its index in the harness's own list. */
  index: number;
  jvmArguments: string[];
  /** Whether it is timed one batch of calls at a time, because its state does not survive running for longer. */
  timedAsSingleShots: boolean;
}

/** As many JVMs as fit the default limits on processes and memory together. */
export const MAX_LIVE_FORKS = 6;
/** JMH's own default is 10 s, which would leave no time for a second fork. */
const MAX_ITERATION_NS = 1e9;

/** `@Setup(Level.Iteration)` or `@TearDown(Level.Iteration)`. */
const ITERATION_FIXTURE = /@(Setup|TearDown)\s*\([^)]*\bIteration\b/;
const OTHER_MODE = /\b(Throughput|SampleTime|All)\b/;
const MAIN_METHOD = /\bvoid\s+main\s*\(/;
/** The bytecode that keeps a value alive: a store to a field or an array, returning it, or a Blackhole. */
const USES_VALUE = /^(putfield|putstatic|\wastore|\wreturn)\b|Blackhole/;

/** JMH names a method with its package and class, as in `snippet.Sums.branchy`. */
function splitName(method: string): { className: string; methodName: string } {
  const parts = method.split(".");
  return { className: parts.at(-2) ?? "", methodName: parts.at(-1) ?? "" };
}

/** `$` is the only character of a Java name that is special in a regular expression. */
const escapeName = (name: string): string => name.replaceAll("$", "\\$");

/** The offset of the method's declaration, or the end of the code if that cannot be found. */
function positionIn(code: string, method: string): number {
  const { className, methodName } = splitName(method);
  const classStart = code.search(new RegExp(`\\bclass\\s+${escapeName(className)}\\b`));
  const declaration = new RegExp(`@(?:[\\w.]+\\.)?Benchmark\\b[^;]*?\\s${escapeName(methodName)}\\s*\\(`, "g");
  declaration.lastIndex = Math.max(0, classStart);
  const match = declaration.exec(code);
  return match ? match.index + match[0].length : code.length;
}

/** As `Class.method`, those that return nothing, have no Blackhole and store nothing. JMH cannot keep their work alive. */
function unusedMethods(bytecode: string): Set<string> {
  const unused = listBytecode(bytecode).filter(
    ({ name, lines }) => !name.includes("Blackhole") && !lines.some(({ text }) => USES_VALUE.test(text)),
  );
  // `Outer$Inner.sum(int)` becomes `Inner.sum`.
  return new Set(unused.map(({ name }) => name.replace(/^.*\$(?=.*\.)|\(.*/g, "")));
}

/** JMH lists methods alphabetically, but the baseline is the first in the source. `code` has no comments. */
export function forksOf({ benchmarks, bytecode }: BuiltSnippet, code: string): Fork[] {
  const methods = [...new Set(benchmarks.map(({ method }) => method))];
  const namesClash = new Set(methods.map((method) => splitName(method).methodName)).size < methods.length;
  const unused = unusedMethods(bytecode);
  const resetsEachIteration = ITERATION_FIXTURE.test(code);

  const forks = benchmarks.map(({ singleShot, batchSize, iterationNs, ...benchmark }, index) => {
    const { className, methodName } = splitName(benchmark.method);
    const withClass = `${className}.${methodName}`;
    return {
      ...benchmark,
      index,
      family: namesClash ? withClass : methodName,
      unused: unused.has(withClass),
      leastLoopNs: resetsEachIteration && !singleShot ? Math.min(iterationNs, MAX_ITERATION_NS) : 0,
      timedAsSingleShots: singleShot && (batchSize > 1 || resetsEachIteration),
    };
  });
  const positions = new Map(methods.map((method) => [method, positionIn(code, method)]));
  return forks.sort((a, b) => (positions.get(a.method) ?? 0) - (positions.get(b.method) ?? 0));
}

/** Forks with equal arguments take turns, and so are alive together and share the job's memory. */
export function maxLiveForks(forks: readonly Fork[]): number {
  const groupSizes = forks.map(({ args }) => forks.filter((other) => other.args === args).length);
  return Math.min(Math.max(1, ...groupSizes), MAX_LIVE_FORKS);
}

/** A sentence for each way in which the forks are not run as JMH would run them. */
export function notesOnForks(forks: readonly Fork[], { benchmarks }: BuiltSnippet, code: string): string[] {
  const notes = ["JMH's counts and times for warm-up, measurement and forks were fitted to the time budget."];
  if (OTHER_MODE.test(code)) notes.push("Times are the average per operation, whichever mode was asked for.");

  const hasLongIterations = benchmarks.some(
    ({ singleShot, iterationNs }) => !singleShot && iterationNs > MAX_ITERATION_NS,
  );
  if (hasLongIterations && ITERATION_FIXTURE.test(code)) {
    notes.push(
      "An iteration lasted at most 1 s, so the fixtures for each iteration ran more often than JMH would run them.",
    );
  }
  if (forks.some(({ index, timedAsSingleShots }) => benchmarks[index]?.singleShot && !timedAsSingleShots)) {
    notes.push("Single-shot mode was not applied: the time is that of a call after warm-up.");
  }
  if (forks.some(({ timedAsSingleShots }) => timedAsSingleShots)) {
    notes.push("Single shots were timed after warm-up. The time is for one call of a batch.");
  }
  if (MAIN_METHOD.test(code)) notes.push("The main method was not run, so options that it sets were not applied.");
  return notes;
}
