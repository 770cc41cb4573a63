// Keeps count of how long each learner's listings must leave the cores to measurements.
//
// If Ada's listing keeps a measurement waiting for 20 s, her next listing waits for 20 s. So no learner's listings can take
// more than about half of the time on the cores.

export class ListingDebts {
  private readonly debtsMs = new Map<string, number>();

  owedMs(learner: string): number {
    return this.debtsMs.get(learner) ?? 0;
  }

  /** A learner's compiles may have held up the same measurement side by side, so their delays are not added up. */
  charge(learner: string, delayMs: number): void {
    this.debtsMs.set(learner, Math.max(this.owedMs(learner), delayMs));
  }

  /** Takes the time off every debt. */
  repay(elapsedMs: number): void {
    for (const [learner, owedMs] of this.debtsMs) {
      if (owedMs <= elapsedMs) this.debtsMs.delete(learner);
      else this.debtsMs.set(learner, owedMs - elapsedMs);
    }
  }

  clear(): void {
    this.debtsMs.clear();
  }
}
