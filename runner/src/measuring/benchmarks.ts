// Runs a job's benchmarks: first their times, and then whatever else the job asks for, each apart from the times.
import type { Language, Workshop } from "../languages/language";
import type { Conditions, Findings, Measured } from "./conditions";
import { countEvents, simulate } from "./costs";
import { Measurement } from "./measurement";
import { addTails } from "./operationTimes";
import type { Contender } from "./roster";

export async function measureBenchmarks(
  workshop: Workshop,
  language: Language,
  contenders: Contender[],
  conditions: Conditions,
): Promise<Measured> {
  const measurement = new Measurement(workshop, language, contenders, conditions);
  await measurement.run();
  const { entries, launcher, rosters } = measurement;
  if (conditions.timed && launcher.machine.canCount) await countEvents(launcher, entries, conditions);
  if (conditions.timed && conditions.simulate) await simulate(launcher, entries, conditions);

  const output = launcher.stage.output.text;
  const findings = rosters.map(({ observations, notes }): Findings => ({
    observations,
    notes: [...notes],
    output,
    latencies: [],
    plots: [],
  }));
  await addTails(workshop, language, contenders, conditions, findings);
  return { findings, passes: Math.max(1, ...entries.map(({ loops }) => loops.length)) };
}
