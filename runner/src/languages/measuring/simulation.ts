import { Failure } from "../../protocol/failure";
import type { Workshop } from "../language";
import { Stage } from "../stage";
import { Budget } from "./budget";
import type { Channel } from "./channel";
import { type Conditions, giveWay } from "./conditions";
import { Heat } from "./heat";
import { withProcesses } from "./processes";
import type { Roster } from "./roster";

const UNKNOWN_INSTRUCTION = /unhandled instruction|Unrecognised instruction|SIGILL/;

/** Counts what each benchmark does on callgrind's model of a CPU. The times stand if this fails, so that is a note. */
export async function simulate(workshop: Workshop, rosters: Roster[], conditions: Conditions): Promise<void> {
  const stage = new Stage(workshop, "run");
  const budget = new Budget({ passes: 1, roundsPerPass: 1, budgetMs: Infinity }, stage.deadline);
  const count = async (roster: Roster, channel: Channel): Promise<void> => {
    const { benchmarks } = await channel.receive(["ready"]);
    const heat = new Heat(
      0,
      roster.enrol(benchmarks).map((tally, index) => ({ channel, index, tally })),
    );
    for (const seat of heat.working) {
      if (budget.spent) throw new Failure("time-limit", "There was not time for every benchmark.");
      await heat.ask([seat], "simulate");
      await giveWay(stage, conditions);
    }
  };

  conditions.onProgress({ phase: "counting" });
  for (const roster of rosters) {
    try {
      const contents = roster.executable.simulation?.();
      if (!contents) throw new Failure("rejected", "It is for C++ only.");
      await withProcesses(stage, contents, "", ([channel]) => count(roster, channel as Channel));
    } catch (error) {
      if (!(error instanceof Failure) || error.status === "cancelled") throw error;
      const unknown = UNKNOWN_INSTRUCTION.test(stage.output.tail + error.message);
      const reason = unknown
        ? "It lacks an instruction, as it does all of AVX-512: try -march=x86-64-v3."
        : error.message;
      roster.notes.add(`The callgrind simulation did not finish. ${reason}`);
    }
  }
  stage.deadline.pause();
}
