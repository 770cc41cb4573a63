// Tells a challenge's own time from the time that the machine took from it. See "Busy machines" in docs/challenges.md.
import { sumBy } from "./intervals";

/** What the stopwatch and the kernel say of one request to a process. */
export interface StopwatchReading {
  wallNs: number;
  /** The CPU time of the process's threads. */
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

export interface Disturbance {
  busy: boolean;
  /** How many times too long `ownNs` may be, as other programs' time could not be taken out of it. */
  errorFactor: number;
}

/** The share of the time that other programs may take before the machine counts as busy. */
const MAX_SHARE_TAKEN = 0.15;
/** A few ticks, or a few of the scheduler's time slices, which can be lost by chance on any machine. */
const NEGLIGIBLE_NS = 50e6;
/** So little of a process's time cannot decide a grade, however it was disturbed. */
const NEGLIGIBLE_SHARE = 0.05;

/** Only on one core, with every thread seen, is it known just how long the machine held a process up. */
function isExact({ cores, complete }: StopwatchReading): boolean {
  return cores === 1 && complete;
}

/** Threads that wait for each other keep the core in use, so only time in which none of them ran can have been lost. */
function lostNs({ wallNs, ranNs, waitedNs, stolenNs, cores }: StopwatchReading): number {
  return Math.max(0, Math.min(waitedNs + stolenNs, cores * wallNs - ranNs, wallNs));
}

/** The time that counts as the process's own. Sleeping counts, and no time is left out without evidence. */
export function ownNs(reading: StopwatchReading): number {
  return isExact(reading) ? reading.wallNs - lostNs(reading) : reading.wallNs;
}

/** The least that the process's own time can have been. */
export function minOwnNs(reading: StopwatchReading): number {
  return Math.max(reading.wallNs - lostNs(reading), Math.min(reading.wallNs, reading.ranNs / reading.cores));
}

function totalWallNs(readings: readonly StopwatchReading[]): number {
  return sumBy(readings, ({ wallNs }) => wallNs);
}

function isMostlyExact(readings: readonly StopwatchReading[]): boolean {
  const inexact = readings.filter((reading) => !isExact(reading));
  return totalWallNs(inexact) <= NEGLIGIBLE_SHARE * totalWallNs(readings);
}

/** Each series is all of the original's readings, or all of the attempt's, for one kind of request. */
export function disturbanceOf(series: readonly (readonly StopwatchReading[])[]): Disturbance {
  const readings = series.flat();
  const allowedNs = Math.max(MAX_SHARE_TAKEN * totalWallNs(readings), NEGLIGIBLE_NS);
  if (series.every(isMostlyExact)) return { busy: sumBy(readings, lostNs) > allowedNs, errorFactor: 1 };

  const otherProgramsNs = sumBy(readings, ({ cores, wallNs, idleNs, ranNs }) => cores * wallNs - idleNs - ranNs);
  if (otherProgramsNs <= allowedNs) return { busy: false, errorFactor: 1 };
  const totalRanNs = sumBy(readings, ({ ranNs }) => ranNs);
  return { busy: true, errorFactor: 1 + otherProgramsNs / Math.max(1, totalRanNs) };
}
