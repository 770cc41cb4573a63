// The checks of `doctor` on the settings that decide how steady a machine's times are, with how to change each.
import { KEEP_CORES_FREE } from "../jobs/isolatedCores";
import { isolatedCores, parseCoreList } from "../jobs/machine";
import type { Machine } from "../protocol/results";
import { describeMachine } from "../protocol/wording/machines";

export interface Check {
  name: string;
  level: "ok" | "note" | "problem";
  detail: string;
}

/** Gives a file of /sys or /proc, if there is one. */
export type ReadSystemFile = (path: string) => string | undefined;

const CPU = "/sys/devices/system/cpu";

export const ok = (name: string, detail: string): Check => ({ name, level: "ok", detail });

/** Something that works, but could be better. */
export function note(name: string, detail: string, remedy: string): Check {
  return { name, level: "note", detail: `${detail}\n${remedy}` };
}

function coresCheck(machine: Machine, cores: readonly number[]): Check {
  const detail = `${describeMachine(machine)}; measuring on ${cores.join(",")}`;
  if (cores.length >= 2) return ok("cores", detail);
  const remedy = "With one core, threads cannot compete and a JVM compiles in the benchmark's time: use two or more.";
  return note("cores", detail, remedy);
}

function virtualCheck({ virtual }: Machine): Check {
  if (!virtual) return ok("virtual", "this is a physical machine");
  const remedy = "Its neighbours widen the intervals: dedicated hardware is quieter.";
  return note("virtual", "this is a virtual machine", remedy);
}

function governorCheck(read: ReadSystemFile, cores: readonly number[]): Check {
  const governors = [...new Set(cores.flatMap((core) => read(`${CPU}/cpu${core}/cpufreq/scaling_governor`) ?? []))];
  if (governors.length === 0) {
    return note("governor", "not visible", "The host or the firmware sets the clock: choose its performance profile.");
  }
  const detail = governors.join(", ");
  if (governors.every((name) => name === "performance")) return ok("governor", detail);
  return note("governor", detail, "Hold the clock steady with: cpupower frequency-set --governor performance");
}

function turboCheck(read: ReadSystemFile): Check {
  const switches = [
    { path: `${CPU}/intel_pstate/no_turbo`, off: "1" },
    { path: `${CPU}/cpufreq/boost`, off: "0" },
  ];
  const found = switches.find(({ path }) => read(path) !== undefined);
  if (!found) return note("turbo", "not visible", "Turn it off in the firmware of the physical machine.");
  if (read(found.path) === found.off) return ok("turbo", "off");
  return note("turbo", "on, so the clock follows heat and load", `As root: echo ${found.off} > ${found.path}`);
}

function coresListedIn(read: ReadSystemFile, path: string): number[] {
  return parseCoreList(read(path) ?? "") ?? [];
}

function smtCheck(read: ReadSystemFile, cores: readonly number[]): Check {
  const hasSibling = (core: number): boolean =>
    coresListedIn(read, `${CPU}/cpu${core}/topology/thread_siblings_list`).length > 1;
  if (!cores.some(hasSibling)) return ok("smt", "off, as far as this system can see");
  const detail = "on, so two threads may share one core's units and caches";
  return note("smt", detail, `As root: echo off > ${CPU}/smt/control`);
}

/** The cores that the first process may not use. Every other program inherits that. */
function coresKeptFree(read: ReadSystemFile): number[] {
  const allowedList = /^Cpus_allowed_list:\s*(.*)$/m.exec(read("/proc/1/status") ?? "")?.[1];
  const allowed = parseCoreList(allowedList ?? "");
  if (!allowed) return [];
  return coresListedIn(read, `${CPU}/online`).filter((core) => !allowed.includes(core));
}

function isolationCheck(read: ReadSystemFile, cores: readonly number[]): Check {
  const isolated = isolatedCores(read);
  if (isolated.length > 1) {
    const detail = `cores ${isolated.join(",")} are isolated, so threads are not spread over them and a job can use only one`;
    return note("isolation", detail, `Remove isolcpus, or the isolated partition. ${KEEP_CORES_FREE}`);
  }
  const free = coresKeptFree(read);
  if (free.length === 0) return note("isolation", "no core is kept free of other work", KEEP_CORES_FREE);
  const detail = `other programs are kept off cores ${free.join(",")}`;
  if (cores.every((core) => free.includes(core))) return ok("isolation", detail);
  return note("isolation", detail, `Measure on them: pass --cores ${free.join(",")}`);
}

export function settingChecks(read: ReadSystemFile, machine: Machine, cores: readonly number[]): Check[] {
  return [
    coresCheck(machine, cores),
    virtualCheck(machine),
    governorCheck(read, cores),
    turboCheck(read),
    smtCheck(read, cores),
    isolationCheck(read, cores),
  ];
}
