import type { Benchmark, Comparison, Crossover } from "../protocol/results";

type Row = Pick<Benchmark, "name" | "family" | "args">;

export interface Sweep {
  /** The name of the argument that is swept, if it has one. */
  argument: string | undefined;
  /** By benchmark name: its value of that argument, and the series that its family and other arguments make. */
  places: Map<string, { x: number; series: string }>;
}

const NUMERIC = /^(?:([^:]+):)?(-?\d+(?:\.\d+)?)$/;

/** The rows as a sweep over the numeric argument that takes the most values, if they all have it and it varies. */
export function sweepOf(rows: readonly Row[]): Sweep | undefined {
  const parts = rows.map(({ args }) => args.split("/"));
  const [best] = (parts[0] ?? [])
    .map((_, column) => ({ column, matches: parts.map((each) => NUMERIC.exec(each[column] ?? "")) }))
    .filter(({ matches }) => matches.every((match) => match && match[1] === matches[0]?.[1]))
    .map((each) => ({ ...each, values: new Set(each.matches.map((match) => Number(match?.[2]))).size }))
    .sort((a, b) => b.values - a.values);
  if (!best || best.values < 2) return undefined;
  const places = rows.map(({ name, family }, row) => {
    const others = parts[row]?.filter((_, column) => column !== best.column) ?? [];
    return [name, { x: Number(best.matches[row]?.[2]), series: [family, ...others].join("/") }] as const;
  });
  return { argument: best.matches[0]?.[1], places: new Map(places) };
}

/** Each place in a sweep where a variant goes from surely faster to surely slower, or back. */
export function crossoversOf(rows: readonly Row[], comparisons: readonly Comparison[]): Crossover[] {
  const places = sweepOf(rows)?.places;
  const decided = comparisons
    .flatMap(({ baseline, variant, verdict }) => {
      const against = places?.get(baseline);
      const place = places?.get(variant);
      const sure = verdict === "faster" || verdict === "slower";
      return against && place && sure ? [{ baseline: against.series, variant: place.series, x: place.x, verdict }] : [];
    })
    .sort((a, b) => a.x - b.x);
  return decided.flatMap(({ baseline, variant, x, verdict }, at) => {
    const before = decided.slice(0, at).findLast((each) => each.variant === variant);
    return before && before.verdict !== verdict ? [{ baseline, variant, from: before.x, to: x, becomes: verdict }] : [];
  });
}
