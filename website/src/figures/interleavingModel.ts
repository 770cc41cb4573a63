export const PACKETS = 4;
/** Each takes one tick. All but the last end by asking memory for what the next needs. */
export const STAGES = ["hash", "look up", "rewrite"];

export interface Piece {
  packet: number;
  stage: number;
  /** When the CPU was free to begin it. */
  free: number;
  /** When it did, with its data there. */
  start: number;
}

/** The order of the work, in bursts of that many packets. A fetch takes `latency` ticks, and any number may overlap. */
export function schedule(burst: number, latency: number): Piece[] {
  const pieces: Piece[] = [];
  const dataAt = new Map<number, number>();
  let free = 0;
  for (let first = 0; first < PACKETS; first += burst) {
    for (let stage = 0; stage < STAGES.length; stage++) {
      for (let packet = first; packet < Math.min(first + burst, PACKETS); packet++) {
        const start = Math.max(free, dataAt.get(packet) ?? 0);
        pieces.push({ packet, stage, free, start });
        free = start + 1;
        dataAt.set(packet, free + latency);
      }
    }
  }
  return pieces;
}
