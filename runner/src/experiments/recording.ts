import { existsSync, readFileSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type RecordedRun, Recording, type Staleness } from "../protocol/experiments";
import type { BenchResult } from "../protocol/results";
import { decodeText } from "../protocol/text";
import { combine } from "../statistics/builds";
import { typedCommand } from "../toolchains/locations";
import { ABSEIL, BOOST, digest, DISRUPTOR, OPENMP, TBB, type Toolchain } from "../toolchains/pinned";
import { AuthoringError } from "./authoring";
import { type Experiment, type LoadedEdition, shownPath } from "./load";
import { currentMethod } from "./method";

const pathOf = ({ folder }: Experiment): string => join(folder, "recorded.json");

/** The functions that a page needs from a listing. */
export function functionsNamed({ diff, claims }: LoadedEdition): string[] {
  return [...new Set([...diff, ...claims.flatMap(({ assembly }) => (assembly ? [assembly.function] : []))])].sort();
}

/** Covers all that a recorded run depends on, other than the machine. */
export function hashOf(experiment: Experiment, edition: LoadedEdition, toolchain: Toolchain): string {
  return hashUnder(currentMethod(), experiment, edition, toolchain);
}

/** Why the run is out of date, if it is. */
export function stalenessOf(
  run: RecordedRun,
  experiment: Experiment,
  edition: LoadedEdition,
  toolchain: Toolchain,
): Staleness | undefined {
  if (run.hash !== hashUnder(run.method, experiment, edition, toolchain)) return "sources";
  return run.method === currentMethod() ? undefined : "method";
}

function hashUnder(
  method: RecordedRun["method"],
  { kind, needs }: Experiment,
  edition: LoadedEdition,
  toolchain: Toolchain,
): string {
  const sources = edition.files.map(({ name, content }) => [name, content]);
  const pins = [toolchain.fingerprint, toolchain.libraries.fingerprint];
  return digest([
    kind,
    sources,
    toolchain.defaultFlags,
    edition.flags,
    edition.baseline,
    edition.simulate,
    functionsNamed(edition),
    pins,
    ...edition.others.map((other) => [other.toolchain.fingerprint, other.toolchain.defaultFlags, other.flags]),
    ...[ABSEIL, BOOST, DISRUPTOR, TBB, OPENMP]
      .filter(({ id }) => needs.libraries.some((used) => used === id))
      .map((pin) => pin.fingerprint),
    ...(edition.profile ? ["profile"] : []),
    ...(edition.tail ? ["tail"] : []),
    ...(method === undefined ? [] : [method]),
  ]);
}

export function readRecording(experiment: Experiment): Recording | undefined {
  const path = pathOf(experiment);
  if (!existsSync(path)) return undefined;
  try {
    return Recording.parse(JSON.parse(decodeText(readFileSync(path))));
  } catch {
    throw new AuthoringError(shownPath(path), 1, `this is not a whole recording. Run: ${recordCommand(experiment)}`);
  }
}

/** A run's times. Those of several builds are one result, in which each is compared with the first. */
export function timesOf({ bench, others = [] }: RecordedRun): BenchResult | undefined {
  return bench && others.length > 0
    ? combine([bench, ...others.flatMap((other) => other.bench ?? [])])
    : (bench ?? undefined);
}

export function recordCommand({ name }: Pick<Experiment, "name">): string {
  return typedCommand(`record ${name}`);
}

export async function writeRecording(
  experiment: Experiment,
  place: string,
  runs: Record<string, RecordedRun>,
): Promise<void> {
  const path = pathOf(experiment);
  const recording: Recording = { format: 1, place, runs };
  // A list of numbers, or an object with nothing nested in it, takes one line.
  const text = JSON.stringify(recording, null, 2).replace(/[[{]\n(?:.*[^[{\n]\n)+? *[\]}]/g, (flat) =>
    flat.replace(/\n */g, " "),
  );
  await writeFile(`${path}.partial`, `${text}\n`);
  await rename(`${path}.partial`, path);
}
