import type { Language, Shape, Workshop } from "../language";
import type { Conditions, Measured } from "./conditions";
import { addProfile, sanitize } from "./inspections";
import { Measurement } from "./measurement";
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
    : new Measurement(workshop, language, contenders, conditions).run());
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
