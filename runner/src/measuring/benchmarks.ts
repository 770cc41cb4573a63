// Runs a job's benchmarks: first their times, and then whatever else the job asks for, each apart from the times.
import type { JobContext, Language } from "../languages/language";
import type { CompiledBuild } from "./buildObservations";
import { countEvents, simulate } from "./costs";
import { Measurement } from "./measurement";
import { addTails } from "./operationTimes";
import type { MeasuredBuild, MeasuredJob, RunOptions } from "./runOptions";

export async function measureBenchmarks(
  context: JobContext,
  language: Language,
  compiledBuilds: CompiledBuild[],
  runOptions: RunOptions,
): Promise<MeasuredJob> {
  const measurement = new Measurement(context, language, compiledBuilds, runOptions);
  await measurement.run();
  const { benchmarks, observedBuilds, launcher } = measurement;
  if (runOptions.timed && launcher.hardware.canCount) await countEvents(launcher, benchmarks, runOptions);
  if (runOptions.timed && runOptions.simulate) await simulate(launcher, benchmarks, runOptions);

  const output = launcher.scope.output.text;
  const builds = observedBuilds.map(({ observations, notes }): MeasuredBuild => ({
    observations,
    notes: [...notes],
    output,
    latencies: [],
    plots: [],
  }));
  await addTails(context, language, compiledBuilds, runOptions, builds);
  const rounds = Math.max(1, ...benchmarks.map(({ loops }) => loops.length));
  return { builds, rounds };
}
