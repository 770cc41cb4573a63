// Opens the log of a server or a worker, which is lines of JSON.
import { type Logger, pino } from "pino";
import { UsageError } from "./terminal";

const LEVELS = ["error", "warn", "info", "debug"];
/** What is held back while the log cannot be written. Past that, lines are dropped. */
const MOST_UNWRITTEN_BYTES = 1024 * 1024;
const STANDARD_ERROR = 2;

function loggerTo(dest: string | number, level: string): Logger {
  const destination = pino.destination({ dest, sync: true, maxLength: MOST_UNWRITTEN_BYTES });
  // A full disk must not take the server with it.
  destination.on("error", () => undefined);
  return pino({ level }, destination);
}

/** Logs to standard error at the level in HOTPATH_LOG. If that is not set and there is a file, only errors are kept. */
export function openLog(errorFile?: string): Logger {
  const level = process.env.HOTPATH_LOG;
  if (!level) return errorFile === undefined ? loggerTo(STANDARD_ERROR, "info") : loggerTo(errorFile, "error");
  if (!LEVELS.includes(level)) throw new UsageError(`HOTPATH_LOG is "${level}". Choose from ${LEVELS.join(", ")}.`);
  return loggerTo(STANDARD_ERROR, level);
}
