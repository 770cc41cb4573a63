import { formatShare, formatShareRange } from "../../runner/src/charts/textTables";
import { readRecording, recordCommand, stalenessOf, timesOf } from "../../runner/src/experiments/recording";
import type { BenchResult, Comparison } from "../../runner/src/protocol/results";
import { factorOf, savingOf, verdictSentence } from "../../runner/src/protocol/wording/comparisons";
import { formatCount, formatTime, formatTimeRange } from "../../runner/src/protocol/wording/numbers";
import { comparisonOf } from "../../runner/src/statistics/comparisons";
import { type Attributes, Mistake, readAttributes } from "./attributes";
import { findExperiment } from "./embeds";

/** A number in a lesson's prose, and where it comes from. */
export interface Figure {
  text: string;
  source: string;
  outdated?: boolean;
}

interface Recorded extends Omit<Figure, "text"> {
  bench: BenchResult;
  olderMethod: boolean;
  /** Whether it has several builds, whose comparisons are worked out now instead of being stored. */
  combined: boolean;
}

/** Stands for a figure that an older method's recording no longer bears out. */
const UNKNOWN = "?";

function recorded(examples: string, name: string, id: string | undefined): Recorded {
  const experiment = findExperiment(examples, name);
  const choices = experiment.editions.flatMap((edition) =>
    edition.toolchains.map((toolchain) => ({ edition, toolchain })),
  );
  const choice = choices.find(({ toolchain }) => toolchain.id === (id ?? toolchain.id));
  if (!choice) throw new Mistake(`the experiment "${name}" is not recorded with ${id}.`);
  const { edition, toolchain } = choice;
  const recording = readRecording(experiment);
  const run = recording?.runs[toolchain.id];
  const bench = run && timesOf(run);
  if (!recording || !run || !bench)
    throw new Mistake(`"${name}" has no recorded times. Run: ${recordCommand(experiment)}`);
  const staleness = stalenessOf(run, experiment, edition, toolchain);
  const olderMethod = staleness === "method";
  const combined = run.others !== undefined;
  const compiler = combined ? "" : ` with ${toolchain.id}`;
  const source = `Recorded${olderMethod ? " by an older method" : ""}${compiler} on ${recording.place}`;
  return { bench, source, outdated: staleness !== undefined, olderMethod, combined };
}

/**
 * The prose around a figure says which way it goes, so a recording that says otherwise is a mistake. But an upgrade must
 * not break a site, so there is just no comparison if today's statistics reach that verdict from an older recording.
 */
function comparisonIn(
  examples: string,
  label: string,
  attributes: Attributes,
): Omit<Figure, "text"> & { comparison?: Comparison } {
  const { of, toolchain, than, is = "faster" } = readAttributes(attributes, ["of"], ["toolchain", "than", "is"]);
  const { bench, olderMethod, combined, ...about } = recorded(examples, of, toolchain);
  const comparison = comparisonOf(bench, label, than);
  if (!comparison) {
    const variants = than ? bench.benchmarks.map(({ name }) => name) : bench.comparisons.map(({ variant }) => variant);
    throw new Mistake(
      `"${of}" has no speed-up for "${label}"${than ? ` against "${than}"` : ""}. It has: ${variants.join(", ")}.`,
    );
  }
  if (comparison.verdict !== is || comparison.speedup === null) {
    if (olderMethod && (combined || than !== undefined)) return about;
    throw new Mistake(
      `the prose takes "${label}" to be ${is} (is=...), but the recording says: ${verdictSentence(comparison)}`,
    );
  }
  return { ...about, comparison };
}

/** `:speedup[VARIANT]{of=EXPERIMENT}`: how many times faster it is than its baseline, or with `is=slower`, slower. */
function speedupFigure(examples: string, label: string, attributes: Attributes): Figure {
  const { comparison, source, outdated } = comparisonIn(examples, label, attributes);
  if (!comparison) return { text: UNKNOWN, source, outdated };
  const { factor = "", low, high } = factorOf(comparison) ?? {};
  return { text: factor, source: `${source}: between ${low} and ${high}`, outdated };
}

/** `:saving[VARIANT]{of=EXPERIMENT}`: the share of its baseline's time that it saves, as papers often give it. */
function savingFigure(examples: string, label: string, attributes: Attributes): Figure {
  const { comparison, source, outdated } = comparisonIn(examples, label, attributes);
  if (!comparison) return { text: UNKNOWN, source, outdated };
  const { saving, low, high } = savingOf(comparison) ?? {};
  return { text: `${saving}%`, source: `${source}: between ${low} and ${high}%`, outdated };
}

/** `:time[BENCHMARK]{of=EXPERIMENT}`: its time, less that of `minus`, divided by `per`. */
function timeFigure(examples: string, label: string, attributes: Attributes): Figure {
  const { of, toolchain, minus, per = "1" } = readAttributes(attributes, ["of"], ["toolchain", "minus", "per"]);
  const { bench, source, outdated } = recorded(examples, of, toolchain);
  const timeOf = (name: string): { ns: number; low: number; high: number } => {
    const { ns = null, low = null, high = null } = bench.benchmarks.find((each) => each.name === name) ?? {};
    if (ns !== null && low !== null && high !== null) return { ns, low, high };
    throw new Mistake(
      `"${of}" has no time for "${name}". It has: ${bench.benchmarks.map((each) => each.name).join(", ")}.`,
    );
  };
  const count = Number(per);
  if (!(count > 0)) throw new Mistake(`per=${per} is not a number above 0.`);
  const time = timeOf(label);
  const less = minus === undefined ? { ns: 0, low: 0, high: 0 } : timeOf(minus);
  if (time.low <= less.high) throw new Mistake(`"${label}" is not clearly slower than "${minus}" in the recording.`);
  const range = formatTimeRange((time.low - less.high) / count, (time.high - less.low) / count);
  return { text: formatTime((time.ns - less.ns) / count), source: `${source}: ${range}`, outdated };
}

/** `:latency[HISTOGRAM]{of=EXPERIMENT p=PERCENTILE}`. */
function latencyFigure(examples: string, label: string, attributes: Attributes): Figure {
  const { of, p, toolchain } = readAttributes(attributes, ["of", "p"], ["toolchain"]);
  const { bench, source, outdated } = recorded(examples, of, toolchain);
  const histogram = bench.latencies.find(({ name }) => name === label);
  const found = histogram?.percentiles.find(({ percentile }) => percentile === Number(p));
  if (!found) {
    const known = histogram?.percentiles.map(({ percentile }) => percentile) ?? bench.latencies.map(({ name }) => name);
    throw new Mistake(`"${of}" has no p${p} of "${label}". It has: ${known.join(", ")}.`);
  }
  return {
    text: formatTime(found.ns),
    source: `${source}: ${formatTimeRange(found.low, found.high)} over its runs`,
    outdated,
  };
}

/** `:point[SERIES]{of=EXPERIMENT x=X}`: a value from a program's own plot, or from that titled `plot`. A bar has no x. */
function pointFigure(examples: string, label: string, attributes: Attributes): Figure {
  const { of, x = "0", plot, toolchain } = readAttributes(attributes, ["of"], ["x", "plot", "toolchain"]);
  const { bench, source, outdated } = recorded(examples, of, toolchain);
  const series = bench.plots
    .filter(({ title }) => title === (plot ?? title))
    .flatMap((each) => each.series)
    .find(({ name }) => name === label);
  const point = series?.points.find((each) => each.x === Number(x));
  if (!point) throw new Mistake(`"${of}" has no series "${label}" with a point at ${x}.`);
  const range = `${formatCount(point.low)} to ${formatCount(point.high)} over its runs`;
  return { text: formatCount(point.y), source: `${source}: ${range}`, outdated };
}

/** `:share[FUNCTION]{of=EXPERIMENT}`: its own share of the time in the recorded profile. */
function shareFigure(examples: string, label: string, attributes: Attributes): Figure {
  const { of, toolchain } = readAttributes(attributes, ["of"], ["toolchain"]);
  const { bench, source, outdated } = recorded(examples, of, toolchain);
  const { samples = 0, functions = [] } = bench.profile ?? {};
  const own = functions.find(({ name }) => name === label)?.own;
  if (!own)
    throw new Mistake(`"${of}" has no profile of "${label}". It has: ${functions.map(({ name }) => name).join(", ")}.`);
  return { text: formatShare(own, samples), source: `${source}: ${formatShareRange(own)}`, outdated };
}

/** `:published[FIGURE]{by=SOURCE}`: somebody else's measurement. */
export function publishedFigure(label: string, attributes: Attributes): Figure {
  return { text: label, source: `Published by ${readAttributes(attributes, ["by"], []).by}; not measured here` };
}

export const RECORDED_FIGURES = {
  speedup: speedupFigure,
  saving: savingFigure,
  time: timeFigure,
  latency: latencyFigure,
  point: pointFigure,
  share: shareFigure,
};
