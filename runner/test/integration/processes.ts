// Finds the sandboxed processes that this test file started, and none that belong to a file running beside it.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

const SANDBOXED = /^(\S+\/bwrap --unshare-all|\/supervisor |\/programs\/|\/opt\/(compiler|jdk-\d+)\/)/;

// A stray process has lost its parent, and a sandbox has none of our environment, so neither can identify it. A resource
// limit is inherited through both. Linux ignores the limit on file locks, so we set that to our process id, as a label.
execFileSync("prlimit", ["--pid", String(process.pid), `--locks=${process.pid}:`]);
const OUR_LABEL = new RegExp(`^Max file locks +${process.pid} `, "m");

/** Empty if the process has ended meanwhile. */
function readAbout(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/** The command lines of sandboxes, and of what runs in them. */
export function sandboxedProcesses(): string[] {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const ours = pids.filter((pid) => OUR_LABEL.test(readAbout(pid, "limits")));
  const commands = ours.map((pid) => readAbout(pid, "cmdline").replaceAll("\0", " "));
  return commands.filter((command) => SANDBOXED.test(command));
}

/** The command lines of the compiled snippets that are running. */
export function runningPrograms(): string[] {
  return sandboxedProcesses().filter((command) => command.startsWith("/programs/"));
}
