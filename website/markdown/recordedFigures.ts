import { hashOf, readRecording, recordCommand } from "../../runner/src/experiments/recording";
import type { BenchResult, Comparison } from "../../runner/src/protocol/results";
import { factorOf, formatTime, formatTimeRange, verdictSentence } from "../../runner/src/protocol/wording";
import { type Attributes, Mistake, readAttributes } from "./attributes";
import { findExperiment } from "./embeds";

/** A number in a lesson's prose, and where it comes from. */
export interface Figure {
  text: string;
  source: string;
  outdated?: boolean;
}

function recorded(
  examples: string,
  name: string,
  id: string | undefined,
): Omit<Figure, "text"> & { bench: BenchResult } {
  const experiment = findExperiment(examples, name);
  const choices = experiment.editions.flatMap((edition) =>
    edition.toolchains.map((toolchain) => ({ edition, toolchain })),
  );
  const choice = choices.find(({ toolchain }) => toolchain.id === (id ?? toolchain.id));
  if (!choice) throw new Mistake(`the experiment "${name}" is not recorded with ${id}.`);
  const { edition, toolchain } = choice;
  const recording = readRecording(experiment);
  const run = recording?.runs[toolchain.id];
  if (!recording || !run?.bench)
    throw new Mistake(`"${name}" has no recorded times. Run: ${recordCommand(experiment)}`);
  const source = `Recorded with ${toolchain.id} on ${recording.place}`;
  return { bench: run.bench, source, outdated: run.hash !== hashOf(experiment, edition, toolchain) };
}

/** The prose around a figure says which way it goes, so a recording that says otherwise is a mistake. */
function comparisonIn(
  examples: string,
  label: string,
  attributes: Attributes,
): Omit<Figure, "text"> & { comparison: Comparison } {
  const { of, toolchain, is = "faster" } = readAttributes(attributes, ["of"], ["toolchain", "is"]);
  const { bench, ...about } = recorded(examples, of, toolchain);
  const comparison = bench.comparisons.find(({ variant }) => variant === label);
  if (!comparison) {
    const variants = bench.comparisons.map(({ variant }) => variant);
    throw new Mistake(`"${of}" has no speed-up for "${label}". It has: ${variants.join(", ")}.`);
  }
  if (comparison.verdict !== is || comparison.speedup === null) {
    throw new Mistake(
      `the prose takes "${label}" to be ${is} (is=...), but the recording says: ${verdictSentence(comparison)}`,
    );
  }
  return { ...about, comparison };
}

/** `:speedup[VARIANT]{of=EXPERIMENT}`: how many times faster it is than its baseline, or with `is=slower`, slower. */
export function speedupFigure(examples: string, label: string, attributes: Attributes): Figure {
  const { comparison, source, outdated } = comparisonIn(examples, label, attributes);
  const { factor = "", low, high } = factorOf(comparison) ?? {};
  return { text: factor, source: `${source}: between ${low} and ${high}`, outdated };
}

/** `:saving[VARIANT]{of=EXPERIMENT}`: the share of its baseline's time that it saves, as papers often give it. */
export function savingFigure(examples: string, label: string, attributes: Attributes): Figure {
  const { comparison, source, outdated } = comparisonIn(examples, label, attributes);
  const saved = (speedup: number | null): number => 100 - 100 / (speedup ?? NaN);
  const range = `between ${Math.floor(saved(comparison.low))} and ${Math.ceil(saved(comparison.high))}%`;
  return { text: `${Math.round(saved(comparison.speedup))}%`, source: `${source}: ${range}`, outdated };
}

/** `:time[BENCHMARK]{of=EXPERIMENT}`: its time, less that of `minus`, divided by `per`. */
export function timeFigure(examples: string, label: string, attributes: Attributes): Figure {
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
  const [time, less] = [timeOf(label), minus === undefined ? { ns: 0, low: 0, high: 0 } : timeOf(minus)];
  if (time.low <= less.high) throw new Mistake(`"${label}" is not clearly slower than "${minus}" in the recording.`);
  const range = formatTimeRange((time.low - less.high) / count, (time.high - less.low) / count);
  return { text: formatTime((time.ns - less.ns) / count), source: `${source}: ${range}`, outdated };
}

/** `:published[FIGURE]{by=SOURCE}`: somebody else's measurement. */
export function publishedFigure(label: string, attributes: Attributes): Figure {
  return { text: label, source: `Published by ${readAttributes(attributes, ["by"], []).by}; not measured here` };
}
