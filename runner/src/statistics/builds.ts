// Makes one result of several builds that took turns, and compares a result again with another baseline.
import { type Latency, type Plot, TAIL_PERCENTILES } from "../protocol/reports";
import type { Benchmark, BenchResult, Comparison } from "../protocol/results";
import { NOTHING_COMPARED } from "../protocol/wording";
import { baselineAmong, compareAll, compareAtEqualArguments, type Compared, resultsDiffer } from "./comparisons";
import { hasIncredibleLead } from "./emptyLoops";
import { nameOf } from "./summary";
import { pairsAtEqualArguments, tailsAtEqualArguments, tailsOf, type Timed, timedIn, type TimedPair } from "./tails";

/** A row of a combined result, with the build that it came from and the row that it was there. */
interface Entry {
  build: BenchResult;
  own: Benchmark;
  row: Benchmark;
}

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

/** A benchmark that one build's optimiser removed may show it only beside the same benchmark in another build. */
function entriesOf(builds: readonly BenchResult[]): Entry[] {
  const everyRow = builds.flatMap(({ benchmarks }) => benchmarks);
  const entries = builds.flatMap((build) =>
    build.benchmarks.map((own): Entry => {
      const row = labelledRow(own, build.label);
      const peers = everyRow.filter(({ args }) => args === own.args);
      if (row.warnings.includes("optimised-away") || !hasIncredibleLead(own, peers)) return { build, own, row };
      return { build, own, row: { ...row, warnings: [...row.warnings, "optimised-away"] } };
    }),
  );
  return byFamily(entries, ({ own }) => own.family);
}

function rowIn(entries: readonly Entry[], build: BenchResult, name: string | undefined): Benchmark | undefined {
  return entries.find((entry) => entry.build === build && entry.own.name === name)?.row;
}

function compareRows(entries: readonly Entry[], lead: BenchResult, family: string | undefined): Compared {
  const namesakeOf = ({ own }: Entry): Benchmark | undefined => rowIn(entries, lead, own.name);
  const baselineInBuildOf = ({ build, own }: Entry): Benchmark | undefined => {
    const peers = build.benchmarks.filter(({ args, error }) => args === own.args && error === null);
    const name =
      family === undefined
        ? build.comparisons.find(({ variant }) => variant === own.name)?.baseline
        : baselineAmong(peers, family)?.name;
    return rowIn(entries, build, name);
  };
  const timedAgainst = family === undefined ? namesakeOf : baselineInBuildOf;
  const alsoCheckedAgainst = family === undefined ? baselineInBuildOf : namesakeOf;

  const baselines = new Map(entries.map((entry) => [entry.row, timedAgainst(entry)]));
  const thresholds = entries.find(({ build }) => build.method)?.build.method ?? { margin: 0, band: 0 };
  const compared = compareAll([...baselines.keys()], thresholds, (row) => baselines.get(row));

  // Times are compared either across the builds or within each, but a wrong answer must show in both directions.
  const mismatches = entries.flatMap((entry): Comparison[] => {
    const other = alsoCheckedAgainst(entry);
    if (!other || !resultsDiffer(other, entry.row)) return [];
    const names = { baseline: other.name, variant: entry.row.name };
    return [{ ...names, speedup: null, low: null, high: null, verdict: "different-results" }];
  });
  const benchmarks = compared.benchmarks.map((row): Benchmark => {
    const differs = mismatches.some(({ variant }) => variant === row.name);
    if (!differs || row.warnings.includes("different-results")) return row;
    return { ...row, warnings: [...row.warnings, "different-results"] };
  });
  return { ...compared, benchmarks, comparisons: [...compared.comparisons, ...mismatches] };
}

/** A latency is named as its row is, if it has one. */
function labelledLatency(entries: readonly Entry[], build: BenchResult, latency: Latency): Latency {
  return { ...latency, name: rowIn(entries, build, latency.name)?.name ?? labelled(latency.name, build.label) };
}

/** The latencies to compare, under their names in the combined result. `reference` is as for `combine`. */
export function latencyPairs(builds: readonly BenchResult[], reference: number | string): TimedPair[] {
  const entries = entriesOf(builds);
  const relabelled = (build: BenchResult, timed: Timed): Timed => ({
    ...timed,
    latency: labelledLatency(entries, build, timed.latency),
    row: rowIn(entries, build, timed.latency.name),
  });
  if (typeof reference === "string") {
    return builds.flatMap((build) => {
      const all = timedIn(build).map((timed) => relabelled(build, timed));
      return pairsAtEqualArguments(all, reference);
    });
  }
  const lead = builds[reference] as BenchResult;
  const others = builds.filter((build) => build !== lead);
  return timedIn(lead).flatMap((baseline) =>
    others.flatMap((build): TimedPair[] => {
      const namesake = timedIn(build).find(({ latency }) => latency.name === baseline.latency.name);
      return namesake ? [[relabelled(lead, baseline), relabelled(build, namesake)]] : [];
    }),
  );
}

function combinedPlots(builds: readonly BenchResult[]): Plot[] {
  const plots = builds.flatMap(({ plots: own, label }) => own.map((plot) => ({ plot, label })));
  return [...new Map(plots.map(({ plot }) => [plot.title, plot])).values()].map(({ title, x, y }) => ({
    title,
    x,
    y,
    series: plots
      .filter(({ plot }) => plot.title === title)
      .flatMap(({ plot, label }) => plot.series.map((series) => ({ ...series, name: labelled(series.name, label) }))),
  }));
}

/**
 * Builds that took turns, as one result, in which each row is compared with its namesake in the reference build.
 * Given a family instead, each is compared with that family in its own build. It has the status of the first build
 * that failed, and the rows of those that did not.
 */
export function combine(
  builds: readonly BenchResult[],
  reference: number | string = 0,
  percentiles: readonly number[] = TAIL_PERCENTILES,
): BenchResult {
  const lead = builds[typeof reference === "number" ? reference : 0] as BenchResult;
  const method = builds.find((build) => build.method)?.method ?? null;
  const failed = builds.find(({ status }) => status !== "ok");
  const entries = entriesOf(builds);
  const compared = compareRows(entries, lead, typeof reference === "string" ? reference : undefined);
  const latencies = builds.flatMap((build) => build.latencies.map((each) => labelledLatency(entries, build, each)));
  const pairs = latencyPairs(builds, reference);

  const notes = new Set(builds.flatMap((build) => build.notes));
  const measuredAny = entries.length + latencies.length > 0;
  const comparedAny = compared.comparisons.length + pairs.length > 0;
  if (method && !failed && measuredAny && !comparedAny) notes.add(NOTHING_COMPARED.noNameInCommon);

  return {
    ...(failed ?? lead),
    ...compared,
    message: failed ? `${failed.label}: ${failed.message}` : "",
    label: builds.map(({ label }) => label).join(", "),
    method,
    notes: [...notes],
    latencies,
    tails: method ? tailsOf(pairs, method, percentiles) : [],
    clockNs: lead.clockNs ?? builds.find(({ clockNs }) => clockNs !== undefined)?.clockNs,
    plots: combinedPlots(builds),
  };
}

/** The same measurements with another baseline: a family, or one of several builds. */
export function rebased(builds: readonly BenchResult[], baseline: number | string | undefined): BenchResult {
  const only = builds[0] as BenchResult;
  if (builds.length > 1) return combine(builds, baseline);
  if (!only.method || typeof baseline === "number") return only;
  return {
    ...only,
    ...compareAtEqualArguments(only.benchmarks, only.method, baseline),
    tails: tailsAtEqualArguments(only, only.method, baseline),
  };
}
