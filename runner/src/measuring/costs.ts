// Counts what an operation of a C++ benchmark does, in further runs. The times stand if that fails, so it is a note.
import { LimitScope } from "../languages/limitScope";
import { Failure } from "../protocol/failure";
import type { Launch } from "./benchmarkProcess";
import { Budget } from "./budget";
import { type RunOptions, giveWay } from "./runOptions";
import { type Entry, Launcher } from "./entries";
import { amountFor } from "./loopPlan";
import { costsOf } from "./tally";

/** Callgrind runs about 65 times more slowly than the CPU. */
const SIMULATED_LOOP_NS = 1.5e6;
const UNKNOWN_INSTRUCTION = /unhandled instruction|Unrecognised instruction|SIGILL/;

interface Counting {
  launchOf(entry: Entry): Launch;
  requestOf(entry: Entry): string;
  noteOn(failure: Failure, lastWords: string): string;
}

async function count(timing: Launcher, entries: Entry[], runOptions: RunOptions, how: Counting): Promise<void> {
  const { context, language } = timing;
  const scope = new LimitScope(context, "run");
  const launcher = new Launcher(context, language, scope);
  const budget = new Budget(language.plan, scope.deadline);
  runOptions.onProgress({ phase: "counting" });
  for (const entry of entries.filter(({ tally }) => tally.error === null)) {
    try {
      if (budget.spent) throw new Failure("time-limit", "There was not time for every benchmark.");
      const request = how.requestOf(entry);
      const outcome = await launcher.alone(how.launchOf(entry), (process) => process.ask(request, ["loop", "error"]));
      if (outcome.type === "loop") entry.tally.costs = costsOf([outcome]) ?? entry.tally.costs;
      await giveWay(scope, runOptions);
    } catch (error) {
      if (!(error instanceof Failure) || error.status === "cancelled") throw error;
      entry.benchmarkSet.notes.add(how.noteOn(error, scope.output.tail));
    }
  }
  scope.deadline.pause();
}

/** With the CPU's own counters, over the shortest loop that counted. Open counters slow every switch of thread. */
export function countEvents(timing: Launcher, entries: Entry[], runOptions: RunOptions): Promise<void> {
  return count(timing, entries, runOptions, {
    launchOf: (entry) => {
      const { title, contents } = timing.launchOf(entry);
      return { title, contents: { ...contents, events: timing.context.events } };
    },
    requestOf: ({ index, loops }) => `count ${index} ${Math.min(...loops.map(({ iterations }) => iterations))}`,
    noteOn: ({ message }) => `The CPU's counters were not read. ${message}`,
  });
}

/** On callgrind's model of a CPU. */
export function simulate(timing: Launcher, entries: Entry[], runOptions: RunOptions): Promise<void> {
  return count(timing, entries, runOptions, {
    launchOf: ({ benchmarkSet, tally }) => {
      const contents = benchmarkSet.executable.simulation?.();
      if (!contents) throw new Failure("rejected", "It is for C++ only.");
      return { title: tally.title, contents };
    },
    requestOf: (entry) => `simulate ${entry.index} ${amountFor({ ...entry, iterations: 0 }, SIMULATED_LOOP_NS).amount}`,
    noteOn: ({ message }, lastWords) => {
      const unknown = UNKNOWN_INSTRUCTION.test(lastWords + message);
      const reason = unknown ? "It lacks an instruction, as it does all of AVX-512: try -march=x86-64-v3." : message;
      return `The callgrind simulation did not finish. ${reason}`;
    },
  });
}
