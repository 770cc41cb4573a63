import type { Language, ExecutableKind, JobContext } from "../languages/language";
import { measureBenchmarks } from "./benchmarks";
import type { RunOptions, MeasuredJob } from "./runOptions";
import { addNoiseFloors } from "./idleLoop";
import { addProfile, sanitize } from "./inspections";
import { runPrograms } from "./programs";
import type { CompiledBuild } from "./benchmarkSet";

/** Runs a job's builds in whichever way it asks. The cores are its own meanwhile. */
export async function runBuilds(
  context: JobContext,
  language: Language,
  executableKind: ExecutableKind,
  compiledBuilds: CompiledBuild[],
  runOptions: RunOptions,
): Promise<MeasuredJob> {
  const job = { context, language, executableKind };
  const [first] = compiledBuilds;
  if (first?.executable.sanitizing) {
    runOptions.onProgress({ phase: "sanitizing" });
    return { passes: 1, findings: [await sanitize({ ...job, compiledBuild: first }, first.executable.sanitizing)] };
  }
  const measured = await (executableKind === "program"
    ? runPrograms(context, language, compiledBuilds, runOptions)
    : measureBenchmarks(context, language, compiledBuilds, runOptions));
  if (runOptions.timed) await addNoiseFloors(context, measured.findings);
  for (const [at, compiledBuild] of compiledBuilds.entries()) {
    const findings = measured.findings[at];
    if (!findings) continue;
    const { startupMessages } = compiledBuild.executable;
    if (startupMessages) findings.output = findings.output.replace(startupMessages, "");
    if (!runOptions.profile) continue;
    await runOptions.giveWay();
    runOptions.onProgress({ phase: "profiling" });
    await addProfile({ ...job, compiledBuild }, findings);
  }
  return measured;
}
