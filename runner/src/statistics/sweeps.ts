// Recognises benchmarks that sweep over a numeric argument, and finds where one overtakes another.
import type { Benchmark, Comparison, Crossover } from "../protocol/results";
import { showsDifference } from "./verdicts";

type Row = Pick<Benchmark, "name" | "family" | "args">;

export interface Sweep {
  /** The name of the argument that is swept, if it has one. */
  argument: string | undefined;
  /** By benchmark name: its value of that argument, and the series that its family and other arguments make. */
  places: Map<string, { x: number; series: string }>;
}

/** An argument that is a number in every row. */
interface NumericColumn {
  index: number;
  name: string | undefined;
  /** One for each row. */
  values: number[];
}

/** A number with an optional name before it, such as `1024` or `size:1024`. */
const NUMERIC_ARGUMENT = /^(?:(?<name>[^:]+):)?(?<value>-?\d+(?:\.\d+)?)$/;

/** Undefined unless every row has a number at that position, under the same name. */
function numericColumn(argumentLists: readonly string[][], index: number): NumericColumn | undefined {
  const parsed = argumentLists.map((args) => NUMERIC_ARGUMENT.exec(args[index] ?? "")?.groups);
  const name = parsed[0]?.name;
  if (!parsed.every((argument) => argument !== undefined && argument.name === name)) return undefined;
  return { index, name, values: parsed.map((argument) => Number(argument?.value)) };
}

function distinctValues({ values }: NumericColumn): number {
  return new Set(values).size;
}

/** The rows as a sweep over the numeric argument that takes the most values, if they all have it and it varies. */
export function sweepOf(rows: readonly Row[]): Sweep | undefined {
  const argumentLists = rows.map(({ args }) => args.split("/"));
  const [firstArguments = []] = argumentLists;
  const columns = firstArguments.flatMap((_, index) => numericColumn(argumentLists, index) ?? []);
  const [swept] = columns.sort((a, b) => distinctValues(b) - distinctValues(a));
  if (!swept || distinctValues(swept) < 2) return undefined;

  const places: Sweep["places"] = new Map();
  for (const [rowIndex, { name, family, args }] of rows.entries()) {
    const otherArguments = args.split("/").filter((_, index) => index !== swept.index);
    places.set(name, { x: swept.values[rowIndex] as number, series: [family, ...otherArguments].join("/") });
  }
  return { argument: swept.name, places };
}

/** Each place in a sweep where a variant goes from surely faster to surely slower, or back. */
export function crossoversOf(rows: readonly Row[], comparisons: readonly Comparison[]): Crossover[] {
  const places = sweepOf(rows)?.places;
  if (!places) return [];
  const decided = comparisons.flatMap(({ baseline, variant, verdict }) => {
    const baselinePlace = places.get(baseline);
    const variantPlace = places.get(variant);
    if (!baselinePlace || !variantPlace || !showsDifference(verdict)) return [];
    return [{ baseline: baselinePlace.series, variant: variantPlace.series, x: variantPlace.x, verdict }];
  });
  decided.sort((a, b) => a.x - b.x);

  const crossovers: Crossover[] = [];
  for (const [index, { baseline, variant, x, verdict }] of decided.entries()) {
    const previous = decided.slice(0, index).findLast((earlier) => earlier.variant === variant);
    if (previous && previous.verdict !== verdict) {
      crossovers.push({ baseline, variant, from: previous.x, to: x, becomes: verdict });
    }
  }
  return crossovers;
}
