// Runs one pass: a loop of each benchmark in a fresh process, taking turns with those that it is compared with.
import type { MeasuringPlan } from "../languages/language";
import { Failure } from "../protocol/failure";
import { type BenchmarkProcess, withProcesses } from "./benchmarkProcess";
import type { Entry, Launcher } from "./entries";
import { groupsOf, mostThatFit } from "./groups";
import { amountFor, refillBytesFor, runsUnbroken, turnNsFor } from "./loopPlan";
import type { Outcome } from "./messages";
import { addOutcome } from "./tally";
import { type PlannedLoop, takeTurns } from "./turns";

export interface Pass {
  /** It chooses the link layout, and pairs the loops of different benchmarks, as far as there is time. */
  number: number;
  lengthNs: number;
  long: boolean;
  /** Whether there is time to start another group. */
  hasTime(): boolean;
}

function isOverSharedLimit(error: unknown): boolean {
  return error instanceof Failure && (error.status === "memory-limit" || error.status === "process-limit");
}

export class PassRunner {
  private maxLiveProcesses: number;

  constructor(
    private readonly launcher: Launcher,
    private readonly plan: MeasuringPlan,
    private readonly betweenTurns: () => Promise<void>,
  ) {
    this.maxLiveProcesses = plan.maxLiveProcesses;
  }

  /** Adds a loop to each of the set's benchmarks. */
  async run(set: readonly Entry[], pass: Pass): Promise<void> {
    const most = Math.min(this.maxLiveProcesses, mostThatFit(set, this.launcher.context.limits.runMemoryBytes));
    const groups = groupsOf(set, most, pass.number);
    // JVMs that are compared must have heaps of the same size, whichever group they are in.
    const largest = Math.max(...groups.map(({ length }) => length));
    for (const group of groups) {
      if (!pass.hasTime()) return;
      try {
        const outcomes = await this.runGroup(group, pass, largest);
        group.forEach((entry, at) => {
          const loop = addOutcome(entry.tally, outcomes[at] as Outcome);
          if (loop) entry.loops.push({ ...loop, pass: pass.number, long: pass.long });
        });
      } catch (error) {
        if (group.length === 1 || !isOverSharedLimit(error)) throw error;
        // A benchmark that would fit in the job's limits by itself must not fail for having company.
        this.maxLiveProcesses = Math.ceil(group.length / 2);
        await this.run(group, pass);
      }
    }
  }

  private runGroup(group: readonly Entry[], pass: Pass, sharing: number): Promise<Outcome[]> {
    const { scope, language, context, machine } = this.launcher;
    const launches = group.map((entry) => this.launcher.launchOf(entry, pass.number, sharing));
    const turnNs = turnNsFor(this.plan, group, machine.cacheBytes);
    return withProcesses(scope, launches, async (processes) => {
      await Promise.all(processes.map((process) => process.ready(language.noBenchmarks)));
      const loops = group.map((entry, at): PlannedLoop => {
        const { amount, expectedNs } = amountFor(entry, pass.lengthNs);
        return {
          process: processes[at] as BenchmarkProcess,
          index: entry.index,
          amount,
          expectedNs,
          turnNs: runsUnbroken(entry, expectedNs, turnNs) ? 0 : turnNs,
          refillBytes: refillBytesFor(entry, machine.cacheBytes),
          threads: entry.threads,
        };
      });
      return takeTurns(loops, context.cores.length, this.betweenTurns);
    });
  }
}
