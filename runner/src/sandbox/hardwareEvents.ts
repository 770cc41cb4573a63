// Chooses which of the CPU's events a benchmark counts.
import { existsSync, readFileSync } from "node:fs";
import type { PerfEvent } from "./command";

/** The types of event in perf_event_open(2). The second number of each event is its `config`. */
const HARDWARE = 0;
const HARDWARE_CACHE = 3;
const RAW = 4;

const INSTRUCTIONS: PerfEvent = [HARDWARE, 1];
const CYCLES: PerfEvent = [HARDWARE, 0];
const BRANCH_MISSES: PerfEvent = [HARDWARE, 5];
const L1_DATA_MISSES: PerfEvent = [HARDWARE_CACHE, 0x10000];

/** Linux's generic "cache misses". On AMD it is event 0x64, which counts misses in L2 (arch/x86/events/amd/core.c). */
const INTEL_LAST_LEVEL_MISSES: PerfEvent = [HARDWARE, 3];

/**
 * Raw event 0x43 counts the lines that loads and stores bring in, and its mask picks where they came from. These four
 * places lie beyond the core's own L3: another core complex's cache, near (0x04) or far (0x10), and memory, near (0x08)
 * or far (0x40). See `ls_dmnd_fills_from_sys` in Linux's tools/perf/pmu-events/arch/x86/amdzen5/load-store.json.
 */
const ZEN_LAST_LEVEL_MISSES: PerfEvent = [RAW, 0x5c43];

/** Zen 3 to Zen 5. Zen 2's mask has one bit for both its own L3 and a neighbour's, so it cannot count the misses. */
const ZEN_FAMILIES = [0x19, 0x1a];

/** The events for the CPU that /proc/cpuinfo describes, in the C++ harness's order. The last may be left out. */
export function hardwareEventsFor(cpuinfo: string): PerfEvent[] {
  const vendor = /^vendor_id\s*: (\S+)/m.exec(cpuinfo)?.[1];
  const family = Number(/^cpu family\s*: (\d+)/m.exec(cpuinfo)?.[1]);
  const events = [INSTRUCTIONS, CYCLES, BRANCH_MISSES, L1_DATA_MISSES];
  if (vendor === "GenuineIntel") return [...events, INTEL_LAST_LEVEL_MISSES];
  if (vendor === "AuthenticAMD" && ZEN_FAMILIES.includes(family)) return [...events, ZEN_LAST_LEVEL_MISSES];
  return events;
}

export const HARDWARE_EVENTS = hardwareEventsFor(
  existsSync("/proc/cpuinfo") ? readFileSync("/proc/cpuinfo", "utf8") : "",
);
