// Reads the sheets of an .xlsx file, in a process of its own. A small file can unpack to gigabytes, and the library
// fills in every empty cell up to the last used one, so one stray cell in a far corner would exhaust the server's heap.
import { execFile, type ExecFileException } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { formatBytes } from "../../protocol/limits";
import { packageRoot } from "../../toolchains/locations";
import { Refusal } from "../refusal";
import type { Row } from "./layout";

export const LARGEST_UNPACKED_BYTES = 32 * 1024 * 1024;
const HEAP_MEGABYTES = 192;
const TIMEOUT_MS = 30_000;

export interface Sheet {
  name: string;
  rows: Row[];
}

export type WorkbookReading = { sheets: Sheet[] } | { fault: "too-large" | "unreadable" };

async function runReader(bytes: Uint8Array): Promise<WorkbookReading> {
  const program = join(packageRoot(), "runner", "src", "course", "rosters", "workbookReader.mjs");
  const args = [`--max-old-space-size=${HEAP_MEGABYTES}`, program, String(LARGEST_UNPACKED_BYTES)];
  const running = promisify(execFile)(process.execPath, args, {
    timeout: TIMEOUT_MS,
    maxBuffer: LARGEST_UNPACKED_BYTES,
  });
  // If the reader ends before it has all of its input, its exit status says why.
  running.child.stdin?.on("error", () => undefined).end(bytes);
  try {
    return JSON.parse((await running).stdout) as WorkbookReading;
  } catch (error) {
    const { signal, code } = error as ExecFileException;
    const overLimit = Boolean(signal) || code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER";
    if (!overLimit) throw error;
    throw new Refusal(
      413,
      "This workbook has too many cells to read. Look for a stray cell far from the list, or copy the list to a new workbook.",
    );
  }
}

export async function sheetsOf(bytes: Uint8Array): Promise<Sheet[]> {
  const reading = await runReader(bytes);
  if ("sheets" in reading) return reading.sheets;
  if (reading.fault === "too-large") {
    const most = formatBytes(LARGEST_UNPACKED_BYTES);
    throw new Refusal(413, `A workbook may have ${most} once it is unpacked. Copy the list to a new workbook.`);
  }
  throw new Refusal(400, "This file is damaged, or is not an .xlsx workbook. Open it, and save it as .xlsx or CSV.");
}
