// The checks of `doctor` that come from a measurement: how noisy the machine is, and whether the CPU's counters work.
import type { Benchmark, BenchResult } from "../protocol/results";
import { quantile } from "../statistics/intervals";
import { type Check, note, ok, type ReadSystemFile } from "./machineChecks";

/** On a quiet machine, 8 in 10 rounds are within this share of each other. */
const QUIET_SPREAD = 0.02;
/** Above this level of kernel.perf_event_paranoid, a user may not read the counters even for their own process. */
const MOST_PARANOID = 2;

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

const formatPercent = (fraction: number): string => `${(100 * fraction).toFixed(1)}%`;

function noiseCheck({ samples, warnings }: Benchmark, meanNs: number, intervalWidth: number): Check {
  const times = samples.flatMap(({ ns }) => ns);
  const spread = (quantile(times, 0.9) - quantile(times, 0.1)) / meanNs;
  const detail =
    `8 in 10 rounds of one function fall within ${formatPercent(spread)} of each other; ` +
    `paired with itself, it is known to ±${formatPercent(intervalWidth / 2)}`;
  const isNoisy = spread > QUIET_SPREAD || warnings.includes("noisy-machine");
  return isNoisy ? note("noise", detail, "Close other programs, and see the notes above.") : ok("noise", detail);
}

function countersCheck({ costs }: Benchmark, read: ReadSystemFile): Check {
  if (costs) return ok("counters", "the CPU's counters work");
  const isForbidden = Number(read("/proc/sys/kernel/perf_event_paranoid")) > MOST_PARANOID;
  const remedy = isForbidden
    ? `As root: sysctl kernel.perf_event_paranoid=${MOST_PARANOID}`
    : "Most virtual machines have none";
  return note(
    "counters",
    "the CPU's counters cannot be read",
    `${remedy}. Without them, --simulate counts with callgrind.`,
  );
}

/** From the result of NOISE_PROBE. */
export function measuredChecks({ benchmarks, comparisons, message }: BenchResult, read: ReadSystemFile): Check[] {
  const [benchmark] = benchmarks;
  const [comparison] = comparisons;
  if (!benchmark?.ns || !comparison?.low || !comparison.high) {
    return [note("noise", "could not be measured", message || "Run doctor again.")];
  }
  return [noiseCheck(benchmark, benchmark.ns, comparison.high - comparison.low), countersCheck(benchmark, read)];
}
