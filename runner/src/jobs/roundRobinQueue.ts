// A queue in which learners take turns: nobody's second job goes before anybody's first.
//
// Each entry is given a round, and the queue is kept in order of rounds. A learner has at most one entry in a round, and a
// newcomer joins the round that is being served. If Ada adds three entries and then Bo adds one, Ada's are in rounds 0, 1
// and 2, and Bo's is in round 0, so the order is Ada, Bo, Ada, Ada.

interface Place<Entry> {
  entry: Entry;
  round: number;
}

export class RoundRobinQueue<Entry extends { learner: string }> {
  private places: Place<Entry>[] = [];
  private currentRound = 0;
  /** The learners who have been served in the current round. */
  private readonly served = new Set<string>();

  get entries(): Entry[] {
    return this.places.map(({ entry }) => entry);
  }

  add(entry: Entry): void {
    const round = this.nextRoundOf(entry.learner);
    const endOfRound = this.places.findLastIndex((place) => place.round <= round) + 1;
    this.places.splice(endOfRound, 0, { entry, round });
  }

  /** Gives a waiting entry to another learner who wants it too, if that learner's turn comes sooner. */
  offerPlace(entry: Entry, learner: string): void {
    const place = this.placeOf(entry);
    if (!place || place.round <= this.nextRoundOf(learner)) return;
    this.remove(entry);
    entry.learner = learner;
    this.add(entry);
  }

  /** For an entry that was served, and has to be served again. */
  putFirst(entry: Entry): void {
    const firstRound = this.places[0]?.round ?? this.currentRound;
    this.places.unshift({ entry, round: Math.min(this.currentRound, firstRound) });
  }

  /** Removes the entry, which uses up its learner's turn in this round. */
  serve(entry: Entry): void {
    const place = this.placeOf(entry);
    if (place && place.round > this.currentRound) {
      this.currentRound = place.round;
      this.served.clear();
    }
    this.served.add(entry.learner);
    this.remove(entry);
  }

  remove(entry: Entry): void {
    this.places = this.places.filter((place) => place.entry !== entry);
  }

  private placeOf(entry: Entry): Place<Entry> | undefined {
    return this.places.find((place) => place.entry === entry);
  }

  private nextRoundOf(learner: string): number {
    const lastPlace = this.places.findLast((place) => place.entry.learner === learner);
    if (lastPlace) return Math.max(this.currentRound, lastPlace.round + 1);
    return this.served.has(learner) ? this.currentRound + 1 : this.currentRound;
  }
}
