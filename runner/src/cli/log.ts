import { type Logger, pino } from "pino";
import { UsageError } from "./terminal";

const LEVELS = ["error", "warn", "info", "debug"];
/** What is held back while the log cannot be written. Past that, lines are dropped. */
const MOST_UNWRITTEN = 1 << 20;

/** JSON lines on standard error, at the level in HOTPATH_LOG. Without that, given a file, only errors go there. */
export function openLog(file?: string): Logger {
  const level = process.env.HOTPATH_LOG || undefined;
  if (level && !LEVELS.includes(level))
    throw new UsageError(`HOTPATH_LOG is "${level}". Choose from ${LEVELS.join(", ")}.`);
  const quiet = level === undefined && file !== undefined;
  const destination = pino.destination({ dest: quiet ? file : 2, sync: true, maxLength: MOST_UNWRITTEN });
  // A full disk must not take the server with it.
  destination.on("error", () => undefined);
  return pino({ level: level ?? (quiet ? "error" : "info") }, destination);
}
