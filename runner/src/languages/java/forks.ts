import { listBytecode } from "../../assembly/bytecode/javap";
import type { BenchmarkDefinition } from "../language";
import type { Built } from "./build";

export interface Fork extends BenchmarkDefinition {
  /** Its place in the harness's own list. */
  index: number;
  jvmArguments: string[];
  /** Whether it is timed a batch of calls at a time, because its state does not survive running for longer. */
  shots: boolean;
}

/** As many JVMs as fit the default limits on processes and memory together. */
export const MOST_FORKS = 6;
/** JMH's own default is 10 s, which would leave no time for a second fork. */
const LONGEST_ITERATION_NS = 1e9;

const hasIterationFixture = (code: string): boolean => /@(Setup|TearDown)\s*\([^)]*\bIteration\b/.test(code);
const lastPart = (method: string, parts = 1): string => method.split(".").slice(-parts).join(".");
const literal = (name: string): string => name.replaceAll("$", "\\$");

function positionIn(code: string, method: string): number {
  const declared = new RegExp(`@(?:[\\w.]+\\.)?Benchmark\\b[^;]*?\\s${literal(lastPart(method))}\\s*\\(`, "g");
  declared.lastIndex = Math.max(
    0,
    code.search(new RegExp(`\\bclass\\s+${literal(method.split(".").at(-2) ?? "")}\\b`)),
  );
  const match = declared.exec(code);
  return match ? match.index + match[0].length : code.length;
}

/** The methods that return nothing, have no Blackhole and store nothing: JMH cannot keep their work alive. */
function unusedMethods(bytecode: string): Set<string> {
  const unused = listBytecode(bytecode).filter(
    ({ name, lines }) =>
      !name.includes("Blackhole") &&
      !lines.some(({ text }) => /^(putfield|putstatic|\wastore|\wreturn)\b|Blackhole/.test(text)),
  );
  return new Set(unused.map(({ name }) => name.replace(/^.*\$(?=.*\.)|\(.*/g, "")));
}

/** JMH lists methods alphabetically, but the baseline is the first in the source. `code` has no comments. */
export function forksOf({ benchmarks, bytecode }: Built, code: string): Fork[] {
  const methods = [...new Set(benchmarks.map(({ method }) => method))];
  const positions = new Map(methods.map((method) => [method, positionIn(code, method)]));
  const ambiguous = new Set(methods.map((method) => lastPart(method))).size < methods.length;
  const unused = unusedMethods(bytecode);
  const resets = hasIterationFixture(code);
  return benchmarks
    .map(({ method, singleShot, batchSize, iterationNs, ...rest }, index) => ({
      ...rest,
      index,
      method,
      family: lastPart(method, ambiguous ? 2 : 1),
      unused: unused.has(lastPart(method, 2)),
      leastLoopNs: resets && !singleShot ? Math.min(iterationNs, LONGEST_ITERATION_NS) : 0,
      shots: singleShot && (batchSize > 1 || resets),
    }))
    .sort((a, b) => (positions.get(a.method) ?? 0) - (positions.get(b.method) ?? 0));
}

/** Forks with equal arguments take turns, and so share the job's memory. */
export function mostAlive(forks: readonly Fork[]): number {
  const peers = forks.map(({ args }) => forks.filter((other) => other.args === args).length);
  return Math.min(Math.max(1, ...peers), MOST_FORKS);
}

/** Where the forks are run otherwise than JMH would run them. */
export function notesOn(forks: Fork[], { benchmarks }: Built, code: string): string[] {
  const repeated = forks.some(({ index, shots }) => benchmarks[index]?.singleShot && !shots);
  const cut =
    hasIterationFixture(code) &&
    benchmarks.some(({ singleShot, iterationNs }) => !singleShot && iterationNs > LONGEST_ITERATION_NS);
  return [
    "JMH's counts and times for warm-up, measurement and forks were fitted to the time budget.",
    /\b(Throughput|SampleTime|All)\b/.test(code) &&
      "Times are the average per operation, whichever mode was asked for.",
    cut &&
      "An iteration lasted at most 1 s, so the fixtures for each iteration ran more often than JMH would run them.",
    repeated && "Single-shot mode was not applied: the time is that of a call after warm-up.",
    forks.some(({ shots }) => shots) && "Single shots were timed after warm-up. The time is for one call of a batch.",
    /\bvoid\s+main\s*\(/.test(code) && "The main method was not run, so options that it sets were not applied.",
  ].filter((note) => note !== false);
}
