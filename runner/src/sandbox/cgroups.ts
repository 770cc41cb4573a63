// Gives each job a memory cgroup, where the machine lets this process make one.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rmdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { takeDelegated } from "./delegation";

const ROOT = "/sys/fs/cgroup";
/** A live job's cgroup is empty too, just before it starts and just after it ends. No job lasts this long. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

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
        : new Cgroups(await takeDelegated(join(ROOT, /^0::(.*)$/m.exec(own)?.[1] ?? "")), 2);
      await (await cgroups.create(2 ** 30)).remove();
      await removeAbandoned(cgroups.parent);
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
}

export interface JobCgroup {
  add(pid: number): Promise<void>;
  ranOut(): Promise<boolean>;
  remove(): Promise<void>;
}

/**
 * Removes the empty cgroups that a killed runner has left. They are known by their age, and not by their owner's process
 * id, which means nothing in another PID namespace. The kernel refuses to remove one that has a process in it.
 */
export async function removeAbandoned(parent: string): Promise<void> {
  const names = (await readdir(parent)).filter((name) => /^hotpath-\d+-/.test(name));
  await Promise.allSettled(
    names.map(async (name) => {
      const folder = join(parent, name);
      const { mtimeMs } = await stat(folder);
      if (Date.now() - mtimeMs > ABANDONED_AFTER_MS) await rmdir(folder);
    }),
  );
}
