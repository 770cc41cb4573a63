// What the scripts share: running other programs, and a list of steps that goes on after a failure.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { say } from "../runner/src/cli/terminal";
import { packageRoot } from "../runner/src/toolchains/locations";

export const root = packageRoot();

export function npmProgram(name: string): string {
  return join(root, "node_modules", ".bin", name);
}

export function succeeds(program: string, args: string[], environment: NodeJS.ProcessEnv = {}): boolean {
  return (
    spawnSync(program, args, { cwd: root, stdio: "inherit", env: { ...process.env, ...environment } }).status === 0
  );
}

export async function until(holds: () => boolean | Promise<boolean>, seconds: number): Promise<void> {
  for (const start = Date.now(); !(await holds()); await sleep(500)) {
    if (Date.now() - start > seconds * 1000) throw new Error(`It did not happen within ${seconds} s.`);
  }
}

/** Runs every step, even after one has failed, and then fails if any did. */
export async function runSteps(steps: Record<string, () => boolean | Promise<boolean>>): Promise<void> {
  const failed: string[] = [];
  for (const [title, step] of Object.entries(steps)) {
    say(`\n== ${title}`);
    const start = Date.now();
    if (!(await step())) failed.push(title);
    say(`${title}: ${Math.round((Date.now() - start) / 1000)} s`);
  }
  if (failed.length > 0) throw new Error(`\nFailed: ${failed.join(", ")}`);
}
