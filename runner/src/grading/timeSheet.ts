// Adds up each player's own time under one time limit, to tell whose doing it is if that limit is reached.
import { leastOwnNs, type Reading } from "../statistics/readings";

export type Role = "original" | "attempt";

export class TimeSheet {
  private readonly usedNs: Record<Role, number> = { original: 0, attempt: 0 };

  add(role: Role, reading: Reading): void {
    this.usedNs[role] += leastOwnNs(reading);
  }

  /** Undefined if the time went to other programs, or to the runner itself. */
  culprit(limitSeconds: number): Role | undefined {
    const { original, attempt } = this.usedNs;
    const limitNs = limitSeconds * 1e9;
    // Code that is so much slower than the original would not have passed with more time either.
    if (attempt >= limitNs / 10 && attempt > 2 * original) return "attempt";
    return original >= limitNs / 2 ? "original" : undefined;
  }
}
