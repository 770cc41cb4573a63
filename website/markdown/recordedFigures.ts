import { hashOf, readRecording, recordCommand } from "../../runner/src/experiments/recording";
import type { BenchResult } from "../../runner/src/protocol/results";
import { factorOf, formatTime, formatTimeRange } from "../../runner/src/protocol/wording";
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

/** `:speedup[VARIANT]{of=EXPERIMENT}`: how many times faster, or slower, it is than its baseline. */
export function speedupFigure(examples: string, label: string, attributes: Attributes): Figure {
  const { of, toolchain } = readAttributes(attributes, ["of"], ["toolchain"]);
  const { bench, source, outdated } = recorded(examples, of, toolchain);
  const comparison = bench.comparisons.find(({ variant }) => variant === label);
  const shown = comparison && factorOf(comparison);
  if (!shown) {
    const variants = bench.comparisons.filter(({ speedup }) => speedup !== null).map(({ variant }) => variant);
    throw new Mistake(`"${of}" has no speed-up for "${label}". It has: ${variants.join(", ")}.`);
  }
  return { text: shown.factor, source: `${source}: between ${shown.low} and ${shown.high}`, outdated };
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
