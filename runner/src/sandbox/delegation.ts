// Takes over the version 2 cgroup that this process was started in, as by a systemd unit with `Delegate=`.
import { appendFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** Where the runner's own processes go, as version 2 lets a cgroup hold processes or limit children, but never both. */
const LEAF = "hotpath-runner";

/** Undefined once the process has ended. */
async function parentOf(pid: number): Promise<number | undefined> {
  const status = await readFile(`/proc/${pid}/status`, "utf8").catch(() => undefined);
  if (status === undefined) return undefined;
  return Number(/^PPid:\s*(\d+)/m.exec(status)?.[1]);
}

/** Whether a running process is neither this one nor descended from it. One in another PID namespace is listed as 0. */
async function isUnrelated(pid: number): Promise<boolean> {
  if (pid === process.pid) return false;
  if (pid === 0) return true;
  const parent = await parentOf(pid);
  return parent !== undefined && isUnrelated(parent);
}

async function moveTo(cgroup: string, pid: number): Promise<void> {
  try {
    await appendFile(join(cgroup, "cgroup.procs"), `${pid}\n`);
  } catch (error) {
    const hasEnded = (error as NodeJS.ErrnoException).code === "ESRCH";
    if (!hasEnded) throw error;
  }
}

/**
 * Returns the cgroup in which jobs' cgroups can be made, given this process's own. It throws if that also holds a process
 * that this one did not start, as a login session's does: such a cgroup is not ours to rearrange.
 */
export async function takeDelegated(own: string): Promise<string> {
  const read = async (name: string): Promise<string> => (await readFile(join(own, name), "utf8")).trim();
  const controllers = await read("cgroup.controllers");
  if (!controllers.split(" ").includes("memory")) throw new Error("No memory controller is delegated.");
  if (basename(own) === LEAF) return dirname(own);

  const members = (await read("cgroup.procs")).split("\n").map(Number);
  for (const pid of members) {
    if (await isUnrelated(pid)) throw new Error("The cgroup is shared with other programs.");
  }
  const leaf = join(own, LEAF);
  await mkdir(leaf, { recursive: true });
  for (const pid of members) await moveTo(leaf, pid);
  await writeFile(join(own, "cgroup.subtree_control"), "+memory");
  return own;
}
