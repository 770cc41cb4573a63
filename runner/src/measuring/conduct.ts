import type { Language, Shape, Workshop } from "../languages/language";
import { measureBenchmarks } from "./benchmarks";
import type { Conditions, Measured } from "./conditions";
import { addNoiseFloors } from "./idleLoop";
import { addProfile, sanitize } from "./inspections";
import { runPrograms } from "./programs";
import type { Contender } from "./roster";

/** Runs a job's builds in whichever way it asks. The cores are its own meanwhile. */
export async function conduct(
  workshop: Workshop,
  language: Language,
  shape: Shape,
  contenders: Contender[],
  conditions: Conditions,
): Promise<Measured> {
  const job = { workshop, language, shape };
  const [first] = contenders;
  if (first?.executable.sanitizing) {
    conditions.onProgress({ phase: "sanitizing" });
    return { passes: 1, findings: [await sanitize({ ...job, contender: first }, first.executable.sanitizing)] };
  }
  const measured = await (shape === "program"
    ? runPrograms(workshop, language, contenders, conditions)
    : measureBenchmarks(workshop, language, contenders, conditions));
  if (conditions.timed) await addNoiseFloors(workshop, measured.findings);
  for (const [at, contender] of contenders.entries()) {
    const findings = measured.findings[at];
    if (!findings) continue;
    const { chatter } = contender.executable;
    if (chatter) findings.output = findings.output.replace(chatter, "");
    if (!conditions.profile) continue;
    await conditions.giveWay();
    conditions.onProgress({ phase: "profiling" });
    await addProfile({ ...job, contender }, findings);
  }
  return measured;
}
