import { findFunction } from "../assembly/lookup";
import type { Runner } from "../jobs/runner";
import type { RecordedBuild, RecordedRun } from "../protocol/experiments";
import type { Report } from "./check";
import type { Experiment } from "./load";
import { currentMethod } from "./method";
import { functionsNamed, hashOf, writeRecording } from "./recording";
import { lackedToRecord, tryEdition } from "./trial";

/** With only those functions in its listing, and their cold parts and clones. */
function trimmed({ asm, bench }: RecordedBuild, names: string[]): RecordedBuild {
  const named = names.map((name) => findFunction(asm.functions, name));
  const functions = asm.functions.filter((each) =>
    named.some((one) => one === each || (one && one.name === each.parent)),
  );
  return { asm: { ...asm, functions }, bench };
}

/**
 * Measures the experiment with each of its toolchains, and writes its recording if all of them ran. A claim that
 * fails is reported but recorded all the same: rerunning until it held would be choosing the result.
 */
export async function* recordExperiment(runner: Runner, experiment: Experiment, place: string): AsyncGenerator<Report> {
  const lacking = lackedToRecord(runner, experiment);
  if (lacking) {
    const skipped = `It needs ${lacking}, so its recording is kept.`;
    yield { experiment: experiment.name, toolchain: "", findings: [], skipped };
    return;
  }
  const runs: Record<string, RecordedRun> = {};
  const date = new Date().toISOString().slice(0, 10);
  for (const edition of experiment.editions) {
    for (const toolchain of edition.toolchains) {
      const { builds, findings } = await tryEdition(runner, experiment, edition, toolchain, true);
      yield { experiment: experiment.name, toolchain: toolchain.id, findings };
      const [first, ...others] = builds?.map((build) => trimmed(build, functionsNamed(edition))) ?? [];
      if (!first) return;
      const hash = hashOf(experiment, edition, toolchain);
      runs[toolchain.id] = { hash, method: currentMethod(), date, ...first, ...(others.length > 0 && { others }) };
    }
  }
  await writeRecording(experiment, place, runs);
}
