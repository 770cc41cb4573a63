// Reads the lines of the supervisor's stopwatch, whose format harness/sandbox/stopwatch.h describes.
import type { StopwatchReading } from "../statistics/readings";

/** The environment that puts a sandbox's command behind the stopwatch. */
export const WITH_STOPWATCH = { STOPWATCH: "1" };

export interface StopwatchLine {
  reading: StopwatchReading;
  /** Undefined while the command is still working on it. */
  answer: string | undefined;
}

/** The kind of line, and then six figures. What follows them is the answer, which the command wrote. */
const SUPERVISOR_WORDS = 7;

export function readStopwatchLine(line: string, cores: number): StopwatchLine {
  const words = line.split(" ", SUPERVISOR_WORDS);
  const [kind, ...figures] = words;
  const [wallNs = 0, ranNs = 0, waitedNs = 0, idleNs = 0, stolenNs = 0, complete] = figures.map(Number);
  const reading = { wallNs, ranNs, waitedNs, idleNs, stolenNs, cores, complete: complete === 1 };
  if (kind !== "answered") return { reading, answer: undefined };
  const answerStart = words.join(" ").length + 1;
  return { reading, answer: line.slice(answerStart) };
}
