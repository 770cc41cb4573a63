import type { Benchmark, BenchResult } from "../protocol/results";
import { baselineAmong, compareAll, compareAtEqualArguments } from "./comparisons";
import { nameOf } from "./summary";

const labelled = (name: string, label: string): string => `${name} [${label}]`;

/** The label of the build that a combined result's family is from. */
export function labelOf(family: string): string | undefined {
  return / \[([^[]*)\]$/.exec(family)?.[1];
}

export function labelledRow(row: Benchmark, label: string): Benchmark {
  const family = labelled(row.family, label);
  return { ...row, family, name: nameOf({ family, args: row.args }) };
}

/** The order of a combined result: namesakes side by side. */
export function byFamily<T>(rows: readonly T[], familyOf: (row: T) => string): T[] {
  return [...new Set(rows.map(familyOf))].flatMap((family) => rows.filter((row) => familyOf(row) === family));
}

/**
 * Builds that took turns, as one result, in which each row is compared with its namesake in the reference build.
 * Given a family instead, each is compared with that family in its own build. It has the status of the first build
 * that failed, and the rows of those that did not.
 */
export function combine(builds: readonly BenchResult[], reference: number | string = 0): BenchResult {
  const lead = builds[typeof reference === "number" ? reference : 0] as BenchResult;
  const all = builds.flatMap((build) =>
    build.benchmarks.map((own) => ({ build, own, row: labelledRow(own, build.label) })),
  );
  const entries = byFamily(all, ({ own }) => own.family);
  const baselineOf = ({ build, own }: (typeof all)[number]): Benchmark | undefined => {
    const wanted =
      typeof reference === "number"
        ? lead.benchmarks.find(({ name }) => name === own.name)
        : baselineAmong(
            build.benchmarks.filter(({ args }) => args === own.args),
            reference,
          );
    return all.find((entry) => entry.own === wanted)?.row;
  };
  const baselines = new Map(entries.map((entry) => [entry.row, baselineOf(entry)]));
  const method = builds.find((build) => build.method)?.method ?? null;
  const failed = builds.find(({ status }) => status !== "ok");

  const plots = builds.flatMap(({ plots: own, label }) => own.map((plot) => ({ plot, label })));
  return {
    ...(failed ?? lead),
    message: failed ? `${failed.label}: ${failed.message}` : "",
    label: builds.map(({ label }) => label).join(", "),
    method,
    notes: [...new Set(builds.flatMap(({ notes }) => notes))],
    ...compareAll([...baselines.keys()], method ?? { margin: 0, band: 0 }, (row) => baselines.get(row)),
    latencies: builds.flatMap(({ latencies, label }) =>
      latencies.map((latency) => ({ ...latency, name: labelled(latency.name, label) })),
    ),
    plots: [...new Map(plots.map(({ plot }) => [plot.title, plot])).values()].map(({ title, x, y }) => ({
      title,
      x,
      y,
      series: plots
        .filter(({ plot }) => plot.title === title)
        .flatMap(({ plot, label }) => plot.series.map((series) => ({ ...series, name: labelled(series.name, label) }))),
    })),
  };
}

/** The same measurements with another baseline: a family, or one of several builds. */
export function rebased(builds: readonly BenchResult[], baseline: number | string | undefined): BenchResult {
  const only = builds[0] as BenchResult;
  if (builds.length > 1) return combine(builds, baseline);
  if (!only.method || typeof baseline === "number") return only;
  return { ...only, ...compareAtEqualArguments(only.benchmarks, only.method, baseline) };
}
