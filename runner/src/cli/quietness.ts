import { KEEP_CORES_FREE } from "../jobs/isolatedCores";
import { isolatedCores, parseCoreList } from "../jobs/machine";
import type { BenchResult, Machine } from "../protocol/results";
import { describeMachine } from "../protocol/wording/machines";
import { quantile } from "../statistics/intervals";

export interface Check {
  name: string;
  level: "ok" | "note" | "problem";
  detail: string;
}

type Read = (path: string) => string | undefined;

const CPU = "/sys/devices/system/cpu";
const QUIET_SPREAD = 0.02;

/** It is a note, and not ok, if there is a remedy. */
function check(name: string, finding: string, remedy?: string | false): Check {
  return remedy ? { name, level: "note", detail: `${finding}\n${remedy}` } : { name, level: "ok", detail: finding };
}

function governor(read: Read, cores: readonly number[]): Check {
  const found = [...new Set(cores.flatMap((core) => read(`${CPU}/cpu${core}/cpufreq/scaling_governor`) ?? []))];
  const remedy = "Hold the clock steady with: cpupower frequency-set --governor performance";
  if (found.length === 0)
    return check("governor", "not visible", "The host or the firmware sets the clock: choose its performance profile.");
  return check("governor", found.join(", "), found.some((name) => name !== "performance") && remedy);
}

function turbo(read: Read): Check {
  const switches = [
    { path: `${CPU}/intel_pstate/no_turbo`, off: "1" },
    { path: `${CPU}/cpufreq/boost`, off: "0" },
  ];
  const found = switches.find(({ path }) => read(path) !== undefined);
  if (!found) return check("turbo", "not visible", "Turn it off in the firmware of the physical machine.");
  const on = read(found.path) !== found.off;
  return check(
    "turbo",
    on ? "on, so the clock follows heat and load" : "off",
    on && `As root: echo ${found.off} > ${found.path}`,
  );
}

function smt(read: Read, cores: readonly number[]): Check {
  const siblingsOf = (core: number): number[] =>
    parseCoreList(read(`${CPU}/cpu${core}/topology/thread_siblings_list`) ?? "") ?? [];
  const shared = cores.some((core) => siblingsOf(core).length > 1);
  const finding = shared
    ? "on, so two threads may share one core's units and caches"
    : "off, as far as this system can see";
  return check("smt", finding, shared && `As root: echo off > ${CPU}/smt/control`);
}

function isolation(read: Read, cores: readonly number[]): Check {
  const isolated = isolatedCores(read);
  if (isolated.length > 1) {
    const finding = `cores ${isolated.join(",")} are isolated, so threads are not spread over them and a job can use only one`;
    return check("isolation", finding, `Remove isolcpus, or the isolated partition. ${KEEP_CORES_FREE}`);
  }
  // Every other program inherits the cores of the first process.
  const others = parseCoreList(/^Cpus_allowed_list:\s*(.*)$/m.exec(read("/proc/1/status") ?? "")?.[1] ?? "");
  const online = parseCoreList(read(`${CPU}/online`) ?? "") ?? [];
  const free = others ? online.filter((core) => !others.includes(core)) : [];
  if (free.length === 0) return check("isolation", "no core is kept free of other work", KEEP_CORES_FREE);
  const list = free.join(",");
  const used = cores.every((core) => free.includes(core));
  const finding = `other programs are kept off cores ${list}`;
  return check("isolation", finding, !used && `Measure on them: pass --cores ${list}`);
}

/** The settings that decide how steady a machine is, and how to change each. `read` gives a file of /sys or /proc. */
export function settingChecks(read: Read, machine: Machine, cores: readonly number[]): Check[] {
  const tooFew = "With one core, threads cannot compete and a JVM compiles in the benchmark's time: use two or more.";
  const neighbours = "Its neighbours widen the intervals: dedicated hardware is quieter.";
  return [
    check("cores", `${describeMachine(machine)}; measuring on ${cores.join(",")}`, cores.length < 2 && tooFew),
    check(
      "virtual",
      machine.virtual ? "this is a virtual machine" : "this is a physical machine",
      machine.virtual && neighbours,
    ),
    governor(read, cores),
    turbo(read),
    smt(read, cores),
    isolation(read, cores),
  ];
}

/** One function under two names, so that any difference between them is noise. */
export const NOISE_PROBE = `#include <benchmark/benchmark.h>
void Sum(benchmark::State& state) {
  static unsigned values[2048];
  for (auto _ : state) {
    unsigned sum = 0;
    for (unsigned value : values) benchmark::DoNotOptimize(sum += value * value);
    benchmark::DoNotOptimize(values);
  }
}
BENCHMARK(Sum);
BENCHMARK(Sum);
`;

/** From the result of NOISE_PROBE. */
export function measuredChecks({ benchmarks: [row], comparisons: [pair], message }: BenchResult, read: Read): Check[] {
  if (!row?.ns || !pair?.low || !pair.high)
    return [check("noise", "could not be measured", message || "Run doctor again.")];
  const samples = row.samples.flatMap(({ ns }) => ns);
  const spread = (quantile(samples, 0.9) - quantile(samples, 0.1)) / row.ns;
  const percent = (fraction: number): string => `${(100 * fraction).toFixed(1)}%`;
  const finding =
    `8 in 10 rounds of one function fall within ${percent(spread)} of each other; ` +
    `paired with itself, it is known to ±${percent((pair.high - pair.low) / 2)}`;
  const noisy = spread > QUIET_SPREAD || row.warnings.includes("noisy-machine");
  const forbidden = Number(read("/proc/sys/kernel/perf_event_paranoid")) > 2;
  const instead = `${forbidden ? "As root: sysctl kernel.perf_event_paranoid=2" : "Most virtual machines have none"}. Without them, --simulate counts with callgrind.`;
  return [
    check("noise", finding, noisy && "Close other programs, and see the notes above."),
    check(
      "counters",
      row.costs ? "the CPU's counters work" : "the CPU's counters cannot be read",
      !row.costs && instead,
    ),
  ];
}
