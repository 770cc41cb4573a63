// Schedules the work on four packets, to show how handling them in bursts overlaps their fetches from memory.

export const PACKETS = 4;
/** Each stage takes one tick. All but the last end by asking memory for the data that the next stage needs. */
export const STAGES = ["hash", "look up", "rewrite"];

/** One stage of one packet. */
export interface Task {
  packet: number;
  stage: number;
  /** The tick at which the CPU was free to begin it. */
  cpuFreeAt: number;
  /** The tick at which it began, once its data had arrived too. */
  start: number;
}

/** The tasks in order, for bursts of `burst` packets. A fetch takes `latency` ticks, and any number may overlap. */
export function schedule(burst: number, latency: number): Task[] {
  const tasks: Task[] = [];
  const dataArrivesAt = new Map<number, number>();
  let cpuFreeAt = 0;
  for (let first = 0; first < PACKETS; first += burst) {
    for (let stage = 0; stage < STAGES.length; stage++) {
      for (let packet = first; packet < Math.min(first + burst, PACKETS); packet++) {
        const start = Math.max(cpuFreeAt, dataArrivesAt.get(packet) ?? 0);
        tasks.push({ packet, stage, cpuFreeAt, start });
        cpuFreeAt = start + 1;
        dataArrivesAt.set(packet, cpuFreeAt + latency);
      }
    }
  }
  return tasks;
}
