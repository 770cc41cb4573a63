// Sets each saving under `published` in an experiment beside what was recorded, for the page "Does it hold?".
import { join } from "node:path";
import { courseOf, type Folders, linkTo } from "../../runner/src/experiments/lessons";
import {
  type Experiment,
  experimentNames,
  type LoadedEdition,
  loadExperiment,
} from "../../runner/src/experiments/load";
import { readRecording, stalenessOf, timesOf } from "../../runner/src/experiments/recording";
import type { Recording } from "../../runner/src/protocol/experiments";
import { savingOf } from "../../runner/src/protocol/wording/comparisons";
import { comparisonOf } from "../../runner/src/statistics/comparisons";
import type { PublishedRow, Saving } from "../src/course/savings";
import { MarkupError } from "./markupError";

/** The saving that each toolchain's recording gives for the variant. */
function recordedSavings(
  experiment: Experiment,
  edition: LoadedEdition,
  recording: Recording | undefined,
  variant: string,
): Saving[] {
  const savings: Saving[] = [];
  for (const toolchain of edition.toolchains) {
    const run = recording?.runs[toolchain.id];
    const times = run && timesOf(run);
    const comparison = times && comparisonOf(times, variant);
    const saving = comparison && savingOf(comparison);
    if (comparison && saving) {
      savings.push({ toolchain: toolchain.id, ...saving, verdict: comparison.verdict });
      continue;
    }
    // Today's statistics may withhold a speed-up that an older method gave, which must not break the site.
    const olderMethod = run && stalenessOf(run, experiment, edition, toolchain) === "method";
    if (comparison && olderMethod) continue;
    throw new MarkupError(`"${experiment.name}" has no recorded speed-up for "${variant}" with ${toolchain.id}.`);
  }
  return savings.sort((a, b) => b.toolchain.localeCompare(a.toolchain));
}

function isOutdated(experiment: Experiment, edition: LoadedEdition, recording: Recording | undefined): boolean {
  return edition.toolchains.some((toolchain) => {
    const run = recording?.runs[toolchain.id];
    return !run || stalenessOf(run, experiment, edition, toolchain) !== undefined;
  });
}

function rowsOf(experiment: Experiment, lesson: PublishedRow["lesson"]): PublishedRow[] {
  const recording = readRecording(experiment);
  const place = recording?.place ?? "";
  const rows: PublishedRow[] = [];
  for (const edition of experiment.editions) {
    for (const { variant, ...published } of edition.published) {
      const ours = recordedSavings(experiment, edition, recording, variant);
      rows.push({ ...published, lesson, ours, place, outdated: isOutdated(experiment, edition, recording) });
    }
  }
  return rows;
}

/** The rows are in the order in which the course shows their experiments. */
export function publishedRows({ content, examples }: Folders): PublishedRow[] {
  const lessons = courseOf(content).flatMap((part) => part.lessons);
  const order = lessons.flatMap(({ experiments }) => experiments);
  const names = experimentNames(examples).sort((a, b) => order.indexOf(a) - order.indexOf(b));
  return names.flatMap((name) => {
    const lesson = lessons.find(({ experiments }) => experiments.includes(name));
    return rowsOf(loadExperiment(join(examples, name)), lesson && linkTo(lesson));
  });
}
