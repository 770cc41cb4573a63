export const STAGES = ["Fetch", "Decode", "Execute", "Memory", "Write"] as const;
const FETCH = 0;
const DECODE = 1;
const EXECUTE = 2;
const MEMORY = 3;

export interface Instruction {
  text: string;
  writes?: string;
  reads?: string[];
  /** Its result comes from the memory stage, a cycle later than arithmetic's. */
  loads?: boolean;
  /** How long it holds the one execution unit. */
  cycles?: number;
  /** It follows a branch that turns out to be taken. */
  wrongPath?: boolean;
}

export type Hazard = "data" | "structural" | "control";

export interface Slot {
  stage: number;
  /** It was in this stage a cycle ago too, and has no work left there. */
  stalled: boolean;
}

export interface Cycle {
  /** By instruction. */
  slots: (Slot | undefined)[];
  hazard?: { kind: Hazard; instruction: number } | undefined;
  /** The instructions that are thrown away at its end. */
  flushed: number[];
}

/** An in-order pipeline that forwards results, guesses "not taken", and settles a branch as it executes. */
export function runPipeline(program: readonly Instruction[]): Cycle[] {
  const cycles: Cycle[] = [];
  let held: (number | undefined)[] = STAGES.map(() => undefined);
  let next = 0;
  let executed = 0;
  const at = (stage: number): Instruction | undefined => program[held[stage] ?? -1];
  for (;;) {
    const busy = executed < (at(EXECUTE)?.cycles ?? 1) && at(EXECUTE) !== undefined;
    const needed = at(DECODE)?.reads?.includes(at(EXECUTE)?.writes ?? "") ?? false;
    const waits = busy || (needed && at(EXECUTE)?.loads === true);
    const front = waits ? [held[FETCH], held[DECODE]] : [undefined, held[FETCH]];
    const moved = [
      ...front,
      ...(busy ? [held[EXECUTE], undefined] : [waits ? undefined : held[DECODE], held[EXECUTE]]),
      held[MEMORY],
    ];
    if (waits && moved[DECODE] === undefined) {
      moved[DECODE] = moved[FETCH];
      moved[FETCH] = undefined;
    }
    if (moved[FETCH] === undefined && next < program.length) moved[FETCH] = next++;
    if (moved.every((each) => each === undefined)) return cycles;

    const slots = program.map((_, index): Slot | undefined => {
      const stage = moved.indexOf(index);
      return stage < 0 ? undefined : { stage, stalled: stage < EXECUTE && held[stage] === index };
    });
    const stuck = waits ? held[DECODE] : undefined;
    const cycle: Cycle = { slots, flushed: [] };
    if (stuck !== undefined) cycle.hazard = { kind: needed ? "data" : "structural", instruction: stuck };
    held = moved;
    executed = busy ? executed + 1 : 1;

    const branch = held[EXECUTE];
    if (branch !== undefined && program[branch + 1]?.wrongPath) {
      cycle.flushed = held
        .slice(0, EXECUTE)
        .flatMap((index) => (index !== undefined && program[index]?.wrongPath ? [index] : []));
      cycle.hazard = { kind: "control", instruction: branch };
      held = held.map((index, stage) => (stage < EXECUTE ? undefined : index));
      for (next = branch + 1; program[next]?.wrongPath;) next++;
    }
    cycles.push(cycle);
  }
}
