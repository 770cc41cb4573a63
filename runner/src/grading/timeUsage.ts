// Adds up the original's and the attempt's own time under one time limit, to tell which used it up.
import { minOwnNs, type StopwatchReading } from "../statistics/readings";

export type Role = "original" | "attempt";

export class TimeUsage {
  private readonly usedNs: Record<Role, number> = { original: 0, attempt: 0 };

  add(role: Role, reading: StopwatchReading): void {
    this.usedNs[role] += minOwnNs(reading);
  }

  /** Undefined if the time went to other programs, or to the runner itself. */
  causeOfTimeout(limitSeconds: number): Role | undefined {
    const { original, attempt } = this.usedNs;
    const limitNs = limitSeconds * 1e9;
    // Code that is so much slower than the original would not have passed with more time either.
    if (attempt >= limitNs / 10 && attempt > 2 * original) return "attempt";
    if (original >= limitNs / 2) return "original";
    return undefined;
  }
}
