import type { Finding } from "../assembly/evidence";
import type { Runner } from "../jobs/runner";
import type { Experiment } from "./load";
import { hashOf, readRecording, recordCommand } from "./recording";
import { compilesHere, lackedHere, tryEdition } from "./trial";

export interface Report {
  experiment: string;
  toolchain: string;
  findings: Finding[];
  /** What could not be tried on this machine, and why. */
  skipped?: string | undefined;
}

export async function* checkExperiment(runner: Runner, experiment: Experiment, timed: boolean): AsyncGenerator<Report> {
  const recording = readRecording(experiment);
  const lacking = lackedHere(runner, experiment);
  for (const edition of experiment.editions) {
    for (const toolchain of edition.toolchains) {
      const run = recording?.runs[toolchain.id];
      const problem = !run ? "there is none" : "the sources, flags or pins have changed since";
      const fresh = run?.hash === hashOf(experiment, edition, toolchain);
      const recorded: Finding = {
        says: "The recording is up to date.",
        refutation: fresh ? undefined : `${problem}. Run: ${recordCommand(experiment)}`,
      };
      const report = { experiment: experiment.name, toolchain: toolchain.id };
      const absent = [toolchain, ...edition.others.map((other) => other.toolchain)].find(
        (each) => !each.default && !runner.home.hasToolchain(each),
      );
      if (absent) {
        yield { ...report, findings: [recorded], skipped: `${absent.id} is not installed.` };
        continue;
      }
      if (!compilesHere(runner, experiment)) {
        yield { ...report, findings: [recorded], skipped: `Compiling it needs ${lacking}.` };
        continue;
      }
      const { findings } = await tryEdition(runner, experiment, edition, toolchain, timed);
      yield {
        ...report,
        findings: [...findings, recorded],
        skipped: lacking ? `Running it needs ${lacking}.` : undefined,
      };
    }
  }
}
