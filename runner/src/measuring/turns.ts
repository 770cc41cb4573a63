// Has several processes take turns until each has finished its loop. Only the processes read a clock.
import type { BenchmarkProcess } from "./benchmarkProcess";
import type { Outcome } from "./messages";

export interface PlannedLoop {
  process: Pick<BenchmarkProcess, "ask">;
  /** The benchmark's place in its harness's list. */
  index: number;
  /** Iterations in C++, nanoseconds in Java. */
  amount: number;
  expectedNs: number;
  /** With 0, the whole call is one turn. */
  turnNs: number;
  /** How much of its data, at most, a C++ process brings back into the caches before each turn. */
  refillBytes: number;
  threads: number;
}

interface Waiting {
  loop: PlannedLoop;
  started: boolean;
  usedNs: number;
}

const ANSWERS = ["turn", "loop", "error"] as const;

/** Loops in order, as many at a time as there are cores for their threads. */
function batchesOf(waiting: readonly Waiting[], cores: number): Waiting[][] {
  const batches: Waiting[][] = [];
  let free = 0;
  for (const each of waiting) {
    if (each.loop.threads > free) {
      batches.push([]);
      free = cores;
    }
    batches.at(-1)?.push(each);
    free -= each.loop.threads;
  }
  return batches;
}

/** So loops of unequal length are still spread over the same stretch of time, and drift falls on them alike. */
function furthestBehind(waiting: readonly Waiting[]): Waiting {
  const progress = ({ usedNs, loop }: Waiting): number => usedNs / loop.expectedNs;
  return waiting.reduce((behind, each) => (progress(each) < progress(behind) ? each : behind));
}

/** Returns the loops' outcomes, in their order. `between` is called whenever all of the processes are stopped. */
export async function takeTurns(
  loops: readonly PlannedLoop[],
  cores: number,
  between: () => Promise<void>,
): Promise<Outcome[]> {
  const outcomes = new Map<PlannedLoop, Outcome>();
  let waiting = loops.map((loop): Waiting => ({ loop, started: false, usedNs: 0 }));
  let core = -1;
  const advance = async (turn: Waiting): Promise<void> => {
    const { process, index, amount, turnNs, refillBytes } = turn.loop;
    const request = turn.started ? `go ${core}` : `loop ${index} ${amount} ${turnNs} ${refillBytes}`;
    turn.started = true;
    const answer = await process.ask(request, [...ANSWERS]);
    if (answer.type === "turn") {
      turn.usedNs = answer.usedNs;
      core = answer.core;
    } else {
      outcomes.set(turn.loop, answer);
      waiting = waiting.filter((each) => each !== turn);
    }
  };

  // Warming up and setting up are not timed, so they may overlap. Each process then waits at the start of its loop.
  const takingTurns = waiting.filter(({ loop }) => loop.turnNs > 0);
  for (const batch of batchesOf(takingTurns, cores)) {
    await Promise.all(batch.map(advance));
    await between();
  }
  while (waiting.length > 0) {
    await advance(furthestBehind(waiting));
    await between();
  }
  return loops.map((loop) => outcomes.get(loop) as Outcome);
}
