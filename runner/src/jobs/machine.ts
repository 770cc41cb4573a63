import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import type { Machine } from "../protocol/results";

function readFeatures(): string[] {
  if (process.platform !== "linux") return [];
  return /^flags\s*: (.*)$/m.exec(readFileSync("/proc/cpuinfo", "utf8"))?.[1]?.split(" ") ?? [];
}

/** As /proc/cpuinfo names them. */
export const CPU_FEATURES = readFeatures();

export const MACHINE: Machine = {
  cpu: cpus()[0]?.model.trim() ?? "unknown",
  cores: availableParallelism(),
  virtual: CPU_FEATURES.includes("hypervisor"),
};
