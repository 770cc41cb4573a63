import { findFunction } from "../assembly/lookup";
import type { Runner } from "../jobs/runner";
import type { RecordedRun } from "../protocol/experiments";
import type { Report } from "./check";
import type { Experiment } from "./load";
import { functionsNamed, hashOf, writeRecording } from "./recording";
import { tryEdition, unmetNeeds } from "./trial";

/**
 * Measures the experiment with each of its toolchains, and writes its recording if all of them ran. A claim that
 * fails is reported but recorded all the same: rerunning until it held would be choosing the result.
 */
export async function* recordExperiment(runner: Runner, experiment: Experiment, place: string): AsyncGenerator<Report> {
  const lacking = experiment.kind !== "assembly" ? unmetNeeds(experiment).join(", ") : "";
  if (lacking) {
    const skipped = `It needs ${lacking}, so its recording is kept.`;
    yield { experiment: experiment.name, toolchain: "", findings: [], skipped };
    return;
  }
  const runs: Record<string, RecordedRun> = {};
  const date = new Date().toISOString().slice(0, 10);
  for (const edition of experiment.editions) {
    for (const toolchain of edition.toolchains) {
      const { asm, bench = null, findings } = await tryEdition(runner, experiment, edition, toolchain, true);
      yield { experiment: experiment.name, toolchain: toolchain.id, findings };
      if (asm.status !== "ok" || (bench && bench.status !== "ok")) return;
      const named = functionsNamed(edition).map((name) => findFunction(asm.functions, name));
      const functions = asm.functions.filter((each) =>
        named.some((one) => one === each || (one && one.name === each.parent)),
      );
      runs[toolchain.id] = { hash: hashOf(experiment, edition, toolchain), date, asm: { ...asm, functions }, bench };
    }
  }
  await writeRecording(experiment, place, runs);
}
