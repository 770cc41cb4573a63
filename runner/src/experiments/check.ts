import type { ClaimResult } from "../assembly/evidence";
import type { Runner } from "../jobs/runner";
import type { Experiment } from "./load";
import { readRecording, recordCommand, stalenessOf } from "./recording";
import { compilesHere, lackedHere, lackedToRecord, tryEdition } from "./trial";

export interface Report {
  experiment: string;
  toolchain: string;
  findings: ClaimResult[];
  /** What could not be tried on this machine, and why. */
  skipped?: string | undefined;
}

const PROBLEMS = {
  missing: "there is none",
  sources: "the sources, flags or pins have changed since",
  method: "it was made by an older method of measuring",
};

export async function* checkExperiment(runner: Runner, experiment: Experiment, timed: boolean): AsyncGenerator<Report> {
  const recording = readRecording(experiment);
  const lacking = lackedHere(runner, experiment);
  for (const edition of experiment.editions) {
    for (const toolchain of edition.toolchains) {
      const run = recording?.runs[toolchain.id];
      const problem = run ? stalenessOf(run, experiment, edition, toolchain) : "missing";
      const upToDate: ClaimResult = {
        says: "The recording is up to date.",
        refutation: problem && `${PROBLEMS[problem]}. Run: ${recordCommand(experiment)}`,
      };
      // Nobody's edit caused this, and this machine cannot put it right, so it is reported without failing the check.
      const awaitsAnotherMachine = problem === "method" && lackedToRecord(runner, experiment) !== "";
      const recorded = awaitsAnotherMachine ? [] : [upToDate];
      const note = awaitsAnotherMachine ? ` Its recording is out of date: ${PROBLEMS.method}.` : "";
      const report = { experiment: experiment.name, toolchain: toolchain.id };
      const absent = [toolchain, ...edition.others.map((other) => other.toolchain)].find(
        (each) => !each.default && !runner.home.hasToolchain(each),
      );
      if (absent) {
        yield { ...report, findings: recorded, skipped: `${absent.id} is not installed.${note}` };
        continue;
      }
      if (!compilesHere(runner, experiment)) {
        yield { ...report, findings: recorded, skipped: `Compiling it needs ${lacking}.${note}` };
        continue;
      }
      const { findings } = await tryEdition(runner, experiment, edition, toolchain, timed);
      yield {
        ...report,
        findings: [...findings, ...recorded],
        skipped: lacking ? `Running it needs ${lacking}.${note}` : undefined,
      };
    }
  }
}
