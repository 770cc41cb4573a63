import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

const ROOT = "/sys/fs/cgroup";

const FILES = {
  1: { limit: "memory.limit_in_bytes", swap: "memory.memsw.limit_in_bytes", events: "memory.oom_control" },
  2: { limit: "memory.max", swap: "memory.swap.max", events: "memory.events" },
};

/** A memory cgroup in which this process may make one for each job. */
export class Cgroups {
  private constructor(
    private readonly parent: string,
    readonly version: 1 | 2,
  ) {}

  static async find(): Promise<Cgroups | undefined> {
    try {
      const own = await readFile("/proc/self/cgroup", "utf8");
      const legacy = /^\d+:memory:(.*)$/m.exec(own)?.[1];
      const cgroups = legacy
        ? new Cgroups(join(ROOT, "memory", legacy), 1)
        : new Cgroups(await delegated(join(ROOT, /^0::(.*)$/m.exec(own)?.[1] ?? "")), 2);
      await (await cgroups.create(2 ** 30)).remove();
      await cgroups.removeAbandoned();
      return cgroups;
    } catch {
      return undefined;
    }
  }

  async create(memoryBytes: number): Promise<JobCgroup> {
    const folder = join(this.parent, `hotpath-${process.pid}-${crypto.randomUUID()}`);
    const files = FILES[this.version];
    await mkdir(folder);
    try {
      await writeFile(join(folder, files.limit), String(memoryBytes));
      const swap = join(folder, files.swap);
      if (existsSync(swap)) await writeFile(swap, String(this.version === 1 ? memoryBytes : 0));
    } catch (error) {
      await rmdir(folder);
      throw error;
    }
    return {
      add: (pid) => writeFile(join(folder, "cgroup.procs"), String(pid)),
      ranOut: async () => /^oom_kill [1-9]/m.test(await readFile(join(folder, files.events), "utf8")),
      remove: () => rmdir(folder),
    };
  }

  /** A runner that was killed leaves its jobs' empty cgroups behind. */
  private async removeAbandoned(): Promise<void> {
    for (const name of await readdir(this.parent)) {
      const owner = /^hotpath-(\d+)-/.exec(name)?.[1];
      if (owner && !existsSync(`/proc/${owner}`)) await rmdir(join(this.parent, name)).catch(() => undefined);
    }
  }
}

export interface JobCgroup {
  add(pid: number): Promise<void>;
  ranOut(): Promise<boolean>;
  remove(): Promise<void>;
}

/**
 * Version 2 lets a cgroup hold processes or limit children, never both. So it can be used only when this process is
 * alone in it, as in a systemd unit with `Delegate=yes`, and after moving to a leaf.
 */
async function delegated(folder: string): Promise<string> {
  const read = async (name: string): Promise<string> => (await readFile(join(folder, name), "utf8")).trim();
  if (!/\bmemory\b/.test(await read("cgroup.controllers")) || (await read("cgroup.procs")) !== String(process.pid)) {
    throw new Error("No cgroup is delegated.");
  }
  await mkdir(join(folder, "runner"), { recursive: true });
  await writeFile(join(folder, "runner", "cgroup.procs"), String(process.pid));
  await writeFile(join(folder, "cgroup.subtree_control"), "+memory");
  return folder;
}
