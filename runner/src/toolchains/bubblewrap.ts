// Chooses which bubblewrap makes the sandbox. See "Advisories" in SECURITY.md.
import { execFile } from "node:child_process";
import { promisify } from "node:util";

const SYSTEM_BUBBLEWRAP = "/usr/bin/bwrap";

/** Version 0.12 has security fixes that the pinned version lacks. conda-forge, where our pins come from, has no 0.12. */
async function hasSecurityFixes(program: string): Promise<boolean> {
  try {
    const { stdout } = await promisify(execFile)(program, ["--version"]);
    const [, major, minor] = /^bubblewrap (\d+)\.(\d+)/.exec(stdout) ?? [];
    return Number(major) > 0 || Number(minor) >= 12;
  } catch {
    return false;
  }
}

export async function chooseBubblewrap(pinned: string, system = SYSTEM_BUBBLEWRAP): Promise<string> {
  if (process.env.HOTPATH_BWRAP) return process.env.HOTPATH_BWRAP;
  return (await hasSecurityFixes(system)) ? system : pinned;
}
