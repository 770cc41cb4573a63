// Tells a player's own time from the time that the machine took from it. See "Busy machines" in docs/challenges.md.

/** What the stopwatch and the kernel say of one request. */
export interface Reading {
  wallNs: number;
  /** The CPU time of the player's threads. */
  ranNs: number;
  /** How long they were ready to run and had no core, or had not been given their next request. */
  waitedNs: number;
  /** How long the cores had nothing to do. This and `stolenNs` are counted in ticks of 10 ms. */
  idleNs: number;
  /** How long the host of a virtual machine kept the cores. */
  stolenNs: number;
  cores: number;
  /** False if a thread began or ended, or was on another core, so that some of its time may have been missed. */
  complete: boolean;
}

/** The share of the players' time that other programs may take before the machine counts as busy. */
const MOST_TAKEN = 0.15;
/** A few ticks, or a few of the scheduler's time slices, which can be lost by chance on any machine. */
const NEGLIGIBLE_NS = 50e6;
/** So little of a player's time cannot decide its grade, however it was disturbed. */
const NEGLIGIBLE_SHARE = 0.05;

const total = (readings: readonly Reading[], part: (reading: Reading) => number): number =>
  readings.reduce((sum, reading) => sum + part(reading), 0);

/** Only on one core, with every thread seen, is it known just how long the machine held a player up. */
const isExact = ({ cores, complete }: Reading): boolean => cores === 1 && complete;

/** Threads that wait for each other keep the core in use, so only time in which none of them ran can have been lost. */
function lostNs({ wallNs, ranNs, waitedNs, stolenNs, cores }: Reading): number {
  return Math.max(0, Math.min(waitedNs + stolenNs, cores * wallNs - ranNs, wallNs));
}

/** The time that a player answers for. Sleeping counts, and no time is left out without evidence. */
export function ownNs(reading: Reading): number {
  return isExact(reading) ? reading.wallNs - lostNs(reading) : reading.wallNs;
}

/** The same, with every doubt settled in the player's favour. */
export function leastOwnNs(reading: Reading): number {
  return Math.max(reading.wallNs - lostNs(reading), Math.min(reading.wallNs, reading.ranNs / reading.cores));
}

export interface Disturbance {
  busy: boolean;
  /** How many times too long `ownNs` may be, as other programs' time could not be taken out of it. */
  doubt: number;
}

/** Each series is all of one player's readings of one kind of request. */
export function disturbanceOf(series: readonly (readonly Reading[])[]): Disturbance {
  const all = series.flat();
  const wallNs = ({ wallNs }: Reading): number => wallNs;
  const allowedNs = Math.max(MOST_TAKEN * total(all, wallNs), NEGLIGIBLE_NS);
  const isMostlyExact = series.every((readings) => {
    const inexact = readings.filter((reading) => !isExact(reading));
    return total(inexact, wallNs) <= NEGLIGIBLE_SHARE * total(readings, wallNs);
  });
  if (isMostlyExact) return { busy: total(all, lostNs) > allowedNs, doubt: 1 };

  const othersNs = total(all, (each) => each.cores * each.wallNs - each.idleNs - each.ranNs);
  if (othersNs <= allowedNs) return { busy: false, doubt: 1 };
  const ranNs = total(all, (each) => each.ranNs);
  return { busy: true, doubt: 1 + othersNs / Math.max(1, ranNs) };
}
