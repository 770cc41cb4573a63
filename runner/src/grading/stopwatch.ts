// Reads the lines of the supervisor's stopwatch, whose format harness/sandbox/stopwatch.h describes.
import type { Reading } from "../statistics/readings";

/** The environment that puts a sandbox's command behind the stopwatch. */
export const WITH_STOPWATCH = { STOPWATCH: "1" };

export interface StopwatchLine {
  reading: Reading;
  /** Undefined while the command is still working on it. */
  answer: string | undefined;
}

export function readStopwatchLine(line: string, cores: number): StopwatchLine {
  const [kind, ...fields] = line.split(" ", 7);
  const [wallNs = 0, ranNs = 0, waitedNs = 0, idleNs = 0, stolenNs = 0, complete] = fields.map(Number);
  const reading = { wallNs, ranNs, waitedNs, idleNs, stolenNs, cores, complete: complete === 1 };
  if (kind !== "answered") return { reading, answer: undefined };
  return { reading, answer: line.slice([kind, ...fields].join(" ").length + 1) };
}
