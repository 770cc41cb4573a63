// Gives each job a memory cgroup, where the machine lets this process make one.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rmdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { takeDelegated } from "./delegation";

const ROOT = "/sys/fs/cgroup";
/** A live job's cgroup is empty too, just before it starts and just after it ends. No job lasts this long. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/** The memory cgroup of version 1, and the one cgroup of version 2, as /proc/self/cgroup lists them. */
const VERSION_1_PATH = /^\d+:memory:(.*)$/m;
const VERSION_2_PATH = /^0::(.*)$/m;
/** A count above zero of the processes that the kernel killed for memory. */
const OOM_KILLS = /^oom_kill [1-9]/m;
const JOB_CGROUP_NAME = /^hotpath-\d+-/;

/** By version. */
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

  /** Undefined if this process may not make cgroups. */
  static async find(): Promise<Cgroups | undefined> {
    try {
      const cgroups = await Cgroups.ofThisProcess();
      // Only making one shows whether that is allowed.
      const probe = await cgroups.create(2 ** 30);
      await probe.remove();
      await removeAbandoned(cgroups.parent);
      return cgroups;
    } catch {
      return undefined;
    }
  }

  private static async ofThisProcess(): Promise<Cgroups> {
    const listing = await readFile("/proc/self/cgroup", "utf8");
    const version1Path = VERSION_1_PATH.exec(listing)?.[1];
    if (version1Path) return new Cgroups(join(ROOT, "memory", version1Path), 1);
    const version2Path = VERSION_2_PATH.exec(listing)?.[1] ?? "";
    return new Cgroups(await takeDelegated(join(ROOT, version2Path)), 2);
  }

  async create(memoryBytes: number): Promise<JobCgroup> {
    const folder = join(this.parent, `hotpath-${process.pid}-${crypto.randomUUID()}`);
    const files = FILES[this.version];
    await mkdir(folder);
    try {
      await writeFile(join(folder, files.limit), String(memoryBytes));
      const swap = join(folder, files.swap);
      // No swap is allowed. Version 1 limits memory and swap together, and version 2 limits swap alone.
      if (existsSync(swap)) await writeFile(swap, String(this.version === 1 ? memoryBytes : 0));
    } catch (error) {
      await rmdir(folder);
      throw error;
    }
    return {
      add: (pid) => writeFile(join(folder, "cgroup.procs"), String(pid)),
      ranOutOfMemory: async () => OOM_KILLS.test(await readFile(join(folder, files.events), "utf8")),
      remove: () => rmdir(folder),
    };
  }
}

export interface JobCgroup {
  add(pid: number): Promise<void>;
  ranOutOfMemory(): Promise<boolean>;
  remove(): Promise<void>;
}

/**
 * Removes the empty cgroups that a killed runner has left. They are known by their age, and not by their owner's process
 * id, which means nothing in another PID namespace. The kernel refuses to remove one that has a process in it.
 */
export async function removeAbandoned(parent: string): Promise<void> {
  const names = (await readdir(parent)).filter((name) => JOB_CGROUP_NAME.test(name));
  await Promise.allSettled(
    names.map(async (name) => {
      const folder = join(parent, name);
      const { mtimeMs } = await stat(folder);
      if (Date.now() - mtimeMs > ABANDONED_AFTER_MS) await rmdir(folder);
    }),
  );
}
