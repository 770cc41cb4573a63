// Runs one round: a loop of each benchmark in a fresh process, taking turns with those that it is compared with.
import type { MeasuringPlan } from "../languages/language";
import { Failure } from "../protocol/failure";
import { type BenchmarkProcess, withProcesses } from "./benchmarkProcess";
import type { Budget } from "./budget";
import { groupsOf, processesThatFit } from "./groups";
import type { BenchmarkState, Launcher } from "./launcher";
import { amountFor, refillBytesFor, runsUnbroken, turnNsFor } from "./loopPlan";
import type { LastAnswer } from "./messages";
import { addLastAnswer } from "./observations";
import { type PlannedLoop, takeTurns } from "./turns";

export interface RoundPlan {
  /** It chooses the link layout. Loops of different benchmarks with the same number are compared as a pair. */
  number: number;
  lengthNs: number;
  long: boolean;
}

function isOverSharedLimit(error: unknown): boolean {
  return error instanceof Failure && (error.status === "memory-limit" || error.status === "process-limit");
}

export class RoundRunner {
  /** It starts as the plan's, and shrinks if a group does not fit in the job's limits. */
  private maxLiveProcesses: number;

  constructor(
    private readonly launcher: Launcher,
    private readonly plan: MeasuringPlan,
    private readonly betweenTurns: () => Promise<void>,
  ) {
    this.maxLiveProcesses = plan.maxLiveProcesses;
  }

  /** Adds a loop to each of the set's benchmarks, a group at a time, until the budget is spent. */
  async run(set: readonly BenchmarkState[], round: RoundPlan, budget: Budget): Promise<void> {
    const { runMemoryBytes } = this.launcher.context.limits;
    const maxGroupSize = Math.min(this.maxLiveProcesses, processesThatFit(set, runMemoryBytes));
    const groups = groupsOf(set, maxGroupSize, round.number);
    // JVMs that are compared must have heaps of the same size, whichever group they are in.
    const liveProcesses = Math.max(...groups.map((group) => group.length));
    for (const group of groups) {
      if (budget.isSpent) return;
      try {
        const lastAnswers = await this.runGroup(group, round, liveProcesses);
        for (const [position, benchmark] of group.entries()) {
          const loop = addLastAnswer(benchmark.observed, lastAnswers[position] as LastAnswer);
          if (loop) benchmark.loops.push({ ...loop, round: round.number, long: round.long });
        }
      } catch (error) {
        if (group.length === 1 || !isOverSharedLimit(error)) throw error;
        // A benchmark that would fit in the job's limits by itself must not fail for sharing them.
        this.maxLiveProcesses = Math.ceil(group.length / 2);
        await this.run(group, round, budget);
      }
    }
  }

  private runGroup(group: readonly BenchmarkState[], round: RoundPlan, liveProcesses: number): Promise<LastAnswer[]> {
    const { scope, language, context, hardware } = this.launcher;
    const specs = group.map((benchmark) => this.launcher.processFor(benchmark, round.number, liveProcesses));
    const turnNs = turnNsFor(this.plan, group, hardware.cacheBytes);
    return withProcesses(scope, specs, async (processes) => {
      await Promise.all(processes.map((process) => process.ready(language.noBenchmarks)));
      const loops = group.map((benchmark, position): PlannedLoop => {
        const { amount, expectedNs } = amountFor(benchmark, round.lengthNs);
        return {
          process: processes[position] as BenchmarkProcess,
          index: benchmark.index,
          amount,
          expectedNs,
          turnNs: runsUnbroken(benchmark, expectedNs, turnNs) ? 0 : turnNs,
          refillBytes: refillBytesFor(benchmark, hardware.cacheBytes),
          threads: benchmark.threads,
        };
      });
      return takeTurns(loops, context.cores.length, this.betweenTurns);
    });
  }
}
