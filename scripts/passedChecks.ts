// Remembers which slow checks have passed on which inputs, so that they run again only after a change. See docs/testing.md.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { digest } from "../runner/src/toolchains/pinned";

const HASH_LENGTH = 20;
const HEADER = "# Generated: each line is a check, and a hash of the inputs on which it passed. See docs/testing.md.";

export interface Check {
  name: string;
  /** A hash of everything that could change the check's outcome. */
  hash: string;
}

export function checkOf(name: string, inputs: unknown): Check {
  return { name, hash: digest(inputs).slice(0, HASH_LENGTH) };
}

/** Whether this run is to check everything, whatever has passed before. `--all` sets this. */
export function checksEverything(): boolean {
  return Boolean(process.env.HOTPATH_CHECK_ALL);
}

const lineOf = ({ name, hash }: Check): string => `${name} ${hash}`;
const nameIn = (line: string): string => line.slice(0, line.lastIndexOf(" "));

/**
 * A file with a line for each check. Git merges it by keeping the lines of both sides (see .gitattributes), which is
 * safe because a line stays true for ever: it only says that those inputs passed.
 */
export class PassedChecks {
  private readonly lines: Set<string>;

  constructor(private readonly path: string) {
    this.lines = new Set(this.read());
  }

  has(check: Check): boolean {
    return this.lines.has(lineOf(check));
  }

  /** Each check that `passed` replaces its earlier lines. One that `failed` loses them, so that it is run again. */
  update(passed: Check[], failed: Check[]): void {
    const replaced = new Set([...passed, ...failed].map(({ name }) => name));
    if (replaced.size === 0) return;
    const kept = this.read().filter((line) => !replaced.has(nameIn(line)));
    const lines = new Set([...kept, ...passed.map(lineOf)].sort());
    writeFileSync(this.path, [HEADER, ...lines, ""].join("\n"));
  }

  private read(): string[] {
    if (!existsSync(this.path)) return [];
    return readFileSync(this.path, "utf8")
      .split("\n")
      .filter((line) => line !== "" && !line.startsWith("#"));
  }
}
