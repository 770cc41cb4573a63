import type { Announce } from "../toolchains/install";

/** A wrong call, which exits with status 2. */
export class UsageError extends Error {}

export interface JsonOption {
  json?: boolean;
}

const TICK_MS = process.stderr.isTTY ? 1000 : 15_000;

/** Standard output is for results, so all news goes to standard error. */
export function say(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** A line that the next one replaces. Only a terminal shows it. */
export function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export const withProgress: Announce = async (title, step) => {
  const start = Date.now();
  const seconds = (): string => `${Math.round((Date.now() - start) / 1000)} s`;
  const show = process.stderr.isTTY ? showStatus : say;
  show(`${title} ...`);
  const ticker = setInterval(() => show(`${title} ... ${seconds()}`), TICK_MS);
  try {
    const result = await step();
    showStatus("");
    say(`${title}: done in ${seconds()}`);
    return result;
  } finally {
    clearInterval(ticker);
    showStatus("");
  }
};

/** Prints a command's result, and sets the exit status from it. */
export function finish(result: object, ok: boolean, { json }: JsonOption, text: string): void {
  // A snippet chooses some of this text, and must not get to steer the terminal.
  const shown = json ? JSON.stringify(result, null, 2) : text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
  if (shown !== "") console.log(shown);
  process.exitCode = ok ? 0 : 1;
}

export function table(rows: string[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
