/**
 * A line in which learners take turns: nobody's second job goes before anybody's first. Each entry has a round, and
 * a newcomer joins the round that is being served.
 */
export class FairLine<Entry extends { learner: string }> {
  private line: { entry: Entry; round: number }[] = [];
  private serving = 0;
  /** The last round in which each learner was served, for as long as that matters. */
  private readonly served = new Map<string, number>();

  get entries(): Entry[] {
    return this.line.map(({ entry }) => entry);
  }

  add(entry: Entry): void {
    const round = this.nextRoundOf(entry.learner);
    this.line.splice(this.line.findLastIndex((place) => place.round <= round) + 1, 0, { entry, round });
  }

  /** Gives a waiting entry to another learner who wants it too, if that learner's turn comes sooner. */
  offerTurn(entry: Entry, learner: string): void {
    const place = this.line.find((each) => each.entry === entry);
    if (!place || place.round <= this.nextRoundOf(learner)) return;
    this.remove(entry);
    entry.learner = learner;
    this.add(entry);
  }

  /** For one that has had its turn already, and lost it. */
  putFirst(entry: Entry): void {
    this.line.unshift({ entry, round: Math.min(this.serving, this.line[0]?.round ?? Infinity) });
  }

  serve(entry: Entry): void {
    this.serving = Math.max(this.serving, this.line.find((place) => place.entry === entry)?.round ?? 0);
    this.served.set(entry.learner, this.serving);
    for (const [learner, round] of this.served) if (round < this.serving) this.served.delete(learner);
    this.remove(entry);
  }

  remove(entry: Entry): void {
    this.line = this.line.filter((place) => place.entry !== entry);
  }

  private nextRoundOf(learner: string): number {
    const own = this.line.findLast((place) => place.entry.learner === learner);
    return Math.max(this.serving, (own?.round ?? this.served.get(learner) ?? -1) + 1);
  }
}
