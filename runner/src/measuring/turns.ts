// Has several processes take turns until each has finished its loop. Only the processes read a clock.
import type { BenchmarkProcess } from "./benchmarkProcess";
import type { LastAnswer } from "./messages";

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

interface UnfinishedLoop {
  plan: PlannedLoop;
  started: boolean;
  usedNs: number;
}

/** What a harness takes to mean that no process has had a turn yet, so that any core will do. */
const ANY_CORE = -1;

/** Divides the loops, in order, into batches that have a core for each of their threads. */
function batchesOf(loops: readonly UnfinishedLoop[], cores: number): UnfinishedLoop[][] {
  const batches: UnfinishedLoop[][] = [];
  let freeCores = 0;
  for (const loop of loops) {
    if (loop.plan.threads > freeCores) {
      batches.push([]);
      freeCores = cores;
    }
    batches.at(-1)?.push(loop);
    freeCores -= loop.plan.threads;
  }
  return batches;
}

/** This one goes next, so loops of unequal length cover the same stretch of time, and drift falls on them alike. */
function furthestBehind(loops: readonly UnfinishedLoop[]): UnfinishedLoop {
  const progressOf = ({ usedNs, plan }: UnfinishedLoop): number => usedNs / plan.expectedNs;
  return loops.reduce((behind, loop) => (progressOf(loop) < progressOf(behind) ? loop : behind));
}

/** Returns the loops' outcomes, in their order. `betweenTurns` is called whenever all of the processes are stopped. */
export async function takeTurns(
  plans: readonly PlannedLoop[],
  cores: number,
  betweenTurns: () => Promise<void>,
): Promise<LastAnswer[]> {
  const lastAnswers = new Map<PlannedLoop, LastAnswer>();
  let unfinished = plans.map((plan): UnfinishedLoop => ({ plan, started: false, usedNs: 0 }));
  let lastCore = ANY_CORE;
  const giveTurn = async (loop: UnfinishedLoop): Promise<void> => {
    const { process, index, amount, turnNs, refillBytes } = loop.plan;
    const request = loop.started ? `go ${lastCore}` : `loop ${index} ${amount} ${turnNs} ${refillBytes}`;
    loop.started = true;
    const answer = await process.ask(request, ["turn", "loop", "error"]);
    if (answer.type === "turn") {
      loop.usedNs = answer.usedNs;
      lastCore = answer.core;
    } else {
      lastAnswers.set(loop.plan, answer);
      unfinished = unfinished.filter((other) => other !== loop);
    }
  };

  // Warming up and setting up are not timed, so they may overlap. Each process then waits at the start of its loop.
  const takingTurns = unfinished.filter(({ plan }) => plan.turnNs > 0);
  for (const batch of batchesOf(takingTurns, cores)) {
    await Promise.all(batch.map(giveTurn));
    await betweenTurns();
  }
  while (unfinished.length > 0) {
    await giveTurn(furthestBehind(unfinished));
    await betweenTurns();
  }
  return plans.map((plan) => lastAnswers.get(plan) as LastAnswer);
}
