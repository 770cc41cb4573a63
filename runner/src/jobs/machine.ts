// Reads what this machine is from /proc and /sys, and chooses the cores to measure on.
import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import type { Machine } from "../protocol/results";
import { balancedCores, ISOLATED_LISTS, requireBalanced } from "./isolatedCores";

/** A file of /proc or /sys, or undefined where the system has no such file. */
export function systemFile(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8").trim();
  } catch {
    return undefined;
  }
}

/** The value on the first line of the form `name: value`. */
function systemField(path: string, name: string): string | undefined {
  const line = new RegExp(`^${name}[ \\t]*:[ \\t]*(.*)$`, "m");
  return line.exec(systemFile(path) ?? "")?.[1];
}

/** As /proc/cpuinfo names them. */
export const CPU_FEATURES = systemField("/proc/cpuinfo", "flags")?.split(" ") ?? [];

export const MACHINE: Machine = {
  cpu: cpus()[0]?.model.trim() ?? "unknown",
  cores: availableParallelism(),
  virtual: CPU_FEATURES.includes("hypervisor"),
};

const MOST_CORES = 1024;

/** A list as Linux writes it, such as `2,4-7`. Undefined if it is not one. */
export function parseCoreList(text: string): number[] | undefined {
  const cores = new Set<number>();
  for (const part of text.split(",")) {
    const range = /^(?<first>\d+)(?:-(?<last>\d+))?$/.exec(part.trim())?.groups;
    if (!range) return undefined;
    const first = Number(range.first);
    const last = Number(range.last ?? range.first);
    if (first > last || last >= MOST_CORES) return undefined;
    for (let core = first; core <= last; core++) cores.add(core);
  }
  return [...cores].sort((a, b) => a - b);
}

/** The cores that the kernel leaves out of its load balancing. */
export function isolatedCores(read: (path: string) => string | undefined = systemFile): number[] {
  const cores = ISOLATED_LISTS.flatMap((path) => parseCoreList(read(path) ?? "") ?? []);
  return [...new Set(cores)];
}

/** The cores in the list, which may be ones that this process is kept off. Without a list, its own. */
export function measuringCores(list: string | undefined): number[] {
  const onlineList = systemFile("/sys/devices/system/cpu/online") ?? `0-${MACHINE.cores - 1}`;
  const online = parseCoreList(onlineList) ?? [];
  if (!list) {
    const allowed = parseCoreList(systemField("/proc/self/status", "Cpus_allowed_list") ?? "") ?? online;
    const usable = allowed.filter((core) => online.includes(core));
    return balancedCores(usable, isolatedCores());
  }

  const cores = parseCoreList(list);
  if (!cores) throw new Error(`"${list}" is not a list of cores. Write one as 2,3 or 4-7.`);
  const absent = cores.find((core) => !online.includes(core));
  if (absent !== undefined) {
    throw new Error(`There is no core ${absent} to measure on. This machine has ${onlineList}.`);
  }
  requireBalanced(cores, isolatedCores());
  return cores;
}
