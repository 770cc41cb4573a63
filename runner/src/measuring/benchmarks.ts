// Runs a job's benchmarks: first their times, and then whatever else the job asks for, each apart from the times.
import type { Language, JobContext } from "../languages/language";
import type { RunOptions, MeasuredBuild, MeasuredJob } from "./runOptions";
import { countEvents, simulate } from "./costs";
import { Measurement } from "./measurement";
import { addTails } from "./operationTimes";
import type { CompiledBuild } from "./benchmarkSet";

export async function measureBenchmarks(
  context: JobContext,
  language: Language,
  compiledBuilds: CompiledBuild[],
  runOptions: RunOptions,
): Promise<MeasuredJob> {
  const measurement = new Measurement(context, language, compiledBuilds, runOptions);
  await measurement.run();
  const { entries, launcher, rosters } = measurement;
  if (runOptions.timed && launcher.machine.canCount) await countEvents(launcher, entries, runOptions);
  if (runOptions.timed && runOptions.simulate) await simulate(launcher, entries, runOptions);

  const output = launcher.scope.output.text;
  const findings = rosters.map(({ observations, notes }): MeasuredBuild => ({
    observations,
    notes: [...notes],
    output,
    latencies: [],
    plots: [],
  }));
  await addTails(context, language, compiledBuilds, runOptions, findings);
  return { findings, passes: Math.max(1, ...entries.map(({ loops }) => loops.length)) };
}
