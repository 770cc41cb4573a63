// Finds out which benchmarks a build has, and how to start a process for each.
import type { BenchmarkDefinition, Language, JobContext } from "../languages/language";
import type { LimitScope } from "../languages/limitScope";
import { Failure } from "../protocol/failure";
import { type BenchmarkProcess, type Launch, withProcess } from "./benchmarkProcess";
import type { Listed, Loop, Ready } from "./messages";
import type { BenchmarkSet } from "./benchmarkSet";
import type { Tally, TimedLoop } from "./tally";

/** One benchmark of one build. */
export interface Entry extends BenchmarkDefinition {
  benchmarkSet: BenchmarkSet;
  /** Its place among the build's benchmarks. */
  index: number;
  tally: Tally;
  /** A loop that was run alone, to find out how many iterations the timed ones need. */
  trial?: Loop | undefined;
  loops: TimedLoop[];
}

const OVERRIDDEN: Record<Listed["overridden"][number], string> = {
  MinTime: "MinTime was not applied: the lengths of the loops are fitted to the time budget.",
  MinWarmUpTime: "MinWarmUpTime was not applied: each loop follows a call of a tenth its length.",
  Repetitions: "Repetitions was not applied: the rounds are the repetitions, and give the interval.",
  Complexity: "Complexity was not fitted. On the chart's log axes, the slope of a line is its exponent.",
};

/** Starts processes for a job's benchmarks, all under one stage's limits. */
export class Launcher {
  /** What the C++ harness says of the machine. */
  machine: Pick<Ready, "canCount" | "cacheBytes"> = { canCount: false, cacheBytes: 0 };

  constructor(
    readonly context: JobContext,
    readonly language: Language,
    readonly scope: LimitScope,
  ) {}

  /** The build's benchmarks, in source order. There is at least one. */
  async entriesOf(benchmarkSet: BenchmarkSet): Promise<Entry[]> {
    const entrants = benchmarkSet.executable.benchmarks ?? (await this.askHarness(benchmarkSet));
    if (entrants.length === 0) {
      const message = `There is no benchmark to run. ${this.language.noBenchmarks}`;
      throw new Failure("no-benchmarks", message, { output: this.scope.output.text });
    }
    const tallies = benchmarkSet.enrol(entrants);
    return entrants.map((entrant, index) => ({
      ...entrant,
      benchmarkSet,
      index,
      tally: tallies[index] as Tally,
      loops: [],
    }));
  }

  /** `alive` processes, this one among them, will share the job's memory. */
  launchOf({ benchmarkSet, index, tally }: Entry, pass = 0, alive = 1): Launch {
    const { command, mounts, environment } = benchmarkSet.executable;
    const commands = [command(pass, { benchmarkIndex: index, liveProcesses: alive })];
    return { title: tally.title, contents: { commands, mounts, environment, cores: this.context.cores } };
  }

  /** Lends `use` one process, while no other is alive. */
  alone<T>(launch: Launch, use: (process: BenchmarkProcess) => Promise<T>): Promise<T> {
    return withProcess(this.scope, launch, this.language.noBenchmarks, use);
  }

  private async askHarness({ executable, notes }: BenchmarkSet): Promise<BenchmarkDefinition[]> {
    const { cores, events } = this.context;
    const contents = { commands: [executable.command(0)], mounts: executable.mounts, cores, events };
    const launch = { title: "The program", contents };
    const ready = await withProcess(this.scope, launch, this.language.noBenchmarks, async (_process, said) => said);
    this.machine = ready;
    for (const setting of ready.benchmarks.flatMap(({ overridden }) => overridden)) notes.add(OVERRIDDEN[setting]);
    return ready.benchmarks.map((listed) => ({
      ...listed,
      keepsOwnTime: listed.keepsOwnTime || executable.readsCycleCounter === true,
    }));
  }
}
