// Simulates the classic five-stage pipeline, cycle by cycle, for the pipeline figure.

export const STAGES = ["Fetch", "Decode", "Execute", "Memory", "Write"] as const;
const FETCH = 0;
const DECODE = 1;
const EXECUTE = 2;
const MEMORY = 3;
const WRITE = 4;

export interface Instruction {
  text: string;
  writes?: string;
  reads?: string[];
  /** Its result comes from the memory stage, a cycle later than that of arithmetic. */
  loads?: boolean;
  /** How long it holds the one execution unit. */
  cycles?: number;
  /** It follows a branch that turns out to be taken. */
  wrongPath?: boolean;
}

export type Hazard = "data" | "structural" | "control";

/** Where an instruction is during one cycle. */
export interface Slot {
  stage: number;
  /** It was in this stage a cycle ago too, and has no work left there. */
  stalled: boolean;
}

export interface Cycle {
  /** By instruction. Undefined for one that is not in the pipeline. */
  slots: (Slot | undefined)[];
  hazard?: { kind: Hazard; instruction: number } | undefined;
  /** The instructions that are thrown away at the end of the cycle. */
  flushed: number[];
}

/** For each stage, the index in the program of the instruction that is in it. */
type Occupants = (number | undefined)[];

/** Moves each instruction on by one stage, unless it has to stay. A stage that nothing moves into is left empty. */
function advance(before: Occupants, unitIsBusy: boolean, decodeStalls: boolean): Occupants {
  const after: Occupants = STAGES.map(() => undefined);
  after[WRITE] = before[MEMORY];
  if (unitIsBusy) {
    after[EXECUTE] = before[EXECUTE];
  } else {
    after[MEMORY] = before[EXECUTE];
    if (!decodeStalls) after[EXECUTE] = before[DECODE];
  }
  if (decodeStalls) {
    after[DECODE] = before[DECODE];
    after[FETCH] = before[FETCH];
  } else {
    after[DECODE] = before[FETCH];
  }
  return after;
}

function slotOf(instruction: number, before: Occupants, after: Occupants): Slot | undefined {
  const stage = after.indexOf(instruction);
  if (stage === -1) return undefined;
  return { stage, stalled: stage < EXECUTE && before[stage] === instruction };
}

/** The pipeline runs in order, forwards results, predicts "not taken", and resolves a branch as it executes. */
export function runPipeline(program: readonly Instruction[]): Cycle[] {
  const instructionAt = (index: number | undefined): Instruction | undefined =>
    index === undefined ? undefined : program[index];
  const isWrongPath = (index: number | undefined): index is number => instructionAt(index)?.wrongPath === true;

  const cycles: Cycle[] = [];
  let occupants: Occupants = STAGES.map(() => undefined);
  let nextToFetch = 0;
  let cyclesExecuting = 0;
  for (;;) {
    const before = occupants;
    const executing = instructionAt(before[EXECUTE]);
    const decoding = instructionAt(before[DECODE]);
    const unitIsBusy = executing !== undefined && cyclesExecuting < (executing.cycles ?? 1);
    const needsResult = executing?.writes !== undefined && decoding?.reads?.includes(executing.writes) === true;
    const waitsForLoad = needsResult && executing.loads === true;
    const stalled = unitIsBusy || waitsForLoad ? before[DECODE] : undefined;

    occupants = advance(before, unitIsBusy, stalled !== undefined);
    cyclesExecuting = unitIsBusy ? cyclesExecuting + 1 : 1;
    if (occupants[FETCH] === undefined && nextToFetch < program.length) {
      occupants[FETCH] = nextToFetch;
      nextToFetch += 1;
    }
    if (occupants.every((index) => index === undefined)) return cycles;

    const cycle: Cycle = { slots: program.map((_, index) => slotOf(index, before, occupants)), flushed: [] };
    if (stalled !== undefined) cycle.hazard = { kind: needsResult ? "data" : "structural", instruction: stalled };

    const branch = occupants[EXECUTE];
    if (branch !== undefined && isWrongPath(branch + 1)) {
      cycle.hazard = { kind: "control", instruction: branch };
      cycle.flushed = [occupants[FETCH], occupants[DECODE]].filter(isWrongPath);
      occupants[FETCH] = undefined;
      occupants[DECODE] = undefined;
      nextToFetch = branch + 1;
      while (program[nextToFetch]?.wrongPath) nextToFetch += 1;
    }
    cycles.push(cycle);
  }
}
