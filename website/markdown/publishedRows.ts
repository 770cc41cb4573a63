import { join } from "node:path";
import { courseOf, type Folders, linkTo } from "../../runner/src/experiments/lessons";
import { experimentNames, loadExperiment } from "../../runner/src/experiments/load";
import { readRecording, stalenessOf, timesOf } from "../../runner/src/experiments/recording";
import { savingOf } from "../../runner/src/protocol/wording";
import { comparisonOf } from "../../runner/src/statistics/comparisons";
import type { PublishedRow, Saving } from "../src/course/savings";
import { Mistake } from "./attributes";

/** Every figure under `published` in an experiment, beside what was recorded, in the order of the course. */
export function publishedRows({ content, examples }: Folders): PublishedRow[] {
  const lessons = courseOf(content).flatMap((part) => part.lessons);
  const order = lessons.flatMap(({ experiments }) => experiments);
  const names = experimentNames(examples).sort((a, b) => order.indexOf(a) - order.indexOf(b));
  return names.flatMap((name) => {
    const experiment = loadExperiment(join(examples, name));
    const recording = readRecording(experiment);
    const found = lessons.find(({ experiments }) => experiments.includes(name));
    const lesson = found && linkTo(found);
    return experiment.editions.flatMap((edition) =>
      edition.published.map(({ variant, ...theirs }): PublishedRow => {
        const ours = edition.toolchains.flatMap((toolchain): Saving[] => {
          const { id } = toolchain;
          const run = recording?.runs[id];
          const times = run && timesOf(run);
          const comparison = times && comparisonOf(times, variant);
          const saving = comparison && savingOf(comparison);
          // Today's statistics may withhold a speed-up that an older method gave, which must not break the site.
          const olderMethod = run && stalenessOf(run, experiment, edition, toolchain) === "method";
          if (comparison && !saving && olderMethod) return [];
          if (!comparison || !saving)
            throw new Mistake(`"${name}" has no recorded speed-up for "${variant}" with ${id}.`);
          return [{ toolchain: id, ...saving, verdict: comparison.verdict }];
        });
        const outdated = edition.toolchains.some((toolchain) => {
          const run = recording?.runs[toolchain.id];
          return !run || stalenessOf(run, experiment, edition, toolchain) !== undefined;
        });
        ours.sort((a, b) => b.toolchain.localeCompare(a.toolchain));
        return { ...theirs, lesson, ours, place: recording?.place ?? "", outdated };
      }),
    );
  });
}
