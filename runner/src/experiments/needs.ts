// Compares what an experiment needs, in cores, CPU features and libraries, with what this machine has.
import { CPU_FEATURES, MACHINE } from "../jobs/machine";
import type { Runner } from "../jobs/runner";
import { missingLibraries, type Needs, unmetNeeds } from "../protocol/needs";
import type { Experiment } from "./load";

function availableTo({ home }: Runner): Needs {
  return { cores: MACHINE.cores, features: CPU_FEATURES, libraries: home.libraries() };
}

export function canCompile(runner: Runner, { needs }: Experiment): boolean {
  return missingLibraries(needs, availableTo(runner)).length === 0;
}

/** What this machine lacks to run the experiment, in words. It is empty if nothing is missing. */
export function missingToRun(runner: Runner, { needs }: Experiment): string {
  return unmetNeeds(needs, availableTo(runner)).join(", ");
}

/** The same for recording it. An experiment that is only listed needs no cores or CPU features. */
export function missingToRecord(runner: Runner, experiment: Experiment): string {
  if (experiment.kind === "assembly" && canCompile(runner, experiment)) return "";
  return missingToRun(runner, experiment);
}
