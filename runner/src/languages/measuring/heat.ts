import type { Channel } from "./channel";
import { addChecksum, addCosts, addSample, type Tally } from "./tally";

export interface Seat {
  channel: Channel;
  index: number;
  tally: Tally;
}

type Verb = "prepare" | "sample" | "once" | "count" | "simulate";

/** Peers whose samples are this near in size get the same size, so that a cold start weighs the same on both. */
const NEAR = 1.5;

/** Benchmarks in live processes, taking turns. Only one runs at a time, except in `prepare`. */
export class Heat {
  private core = -1;

  constructor(
    private readonly id: number,
    private readonly seats: Seat[],
    private readonly onSample: () => void = () => undefined,
  ) {}

  get working(): Seat[] {
    return this.seats.filter(({ tally }) => tally.error === null);
  }

  /** Warms each benchmark up and sizes its samples, `together` at a time. `between` may give up on those that wait. */
  async prepare(together: number, between: (waiting: Tally[]) => Promise<void>): Promise<void> {
    const waiting = this.working.filter(({ tally }) => !tally.slow);
    while (waiting.length > 0) {
      const batch = waiting.splice(0, together).filter(({ tally }) => tally.error === null);
      await Promise.all(batch.map((seat) => this.ask([seat], "prepare")));
      await between(waiting.map(({ tally }) => tally));
    }
    const tallies = this.working.map(({ tally }) => tally).sort((a, b) => a.size - b.size);
    for (const tally of tallies) {
      tally.size = tallies.find(({ args, size }) => args === tally.args && size * NEAR >= tally.size)?.size ?? 0;
    }
  }

  /** Runs each benchmark once more, untimed. */
  async each(verb: "once" | "count"): Promise<void> {
    for (const seat of this.working) await this.ask([seat], verb);
  }

  /** One sample of each benchmark. Those that are compared sit side by side, and the order rotates and reverses. */
  async round(number: number): Promise<void> {
    const { working } = this;
    const groups = [...new Set(working.map(({ tally }) => tally.args))];
    const seated = groups.flatMap((args) => working.filter(({ tally }) => tally.args === args));
    const shift = Math.floor(number / 2) % seated.length;
    const order = [...seated.slice(shift), ...seated.slice(0, shift)];
    if (number % 2 === 1) order.reverse();
    while (order.length > 0) {
      const handover = order.findIndex(({ channel }) => channel !== order[0]?.channel);
      await this.ask(order.splice(0, handover < 0 ? order.length : handover), "sample");
    }
  }

  /** The seats share a process. It gets all the requests at once, so that its core does not go idle between them. */
  async ask(seats: Seat[], verb: Verb): Promise<void> {
    const shared = this.seats.some(({ channel }) => channel !== seats[0]?.channel);
    const core = (at: number): number => (shared && at === 0 ? this.core : -1);
    seats[0]?.channel.send(seats.map(({ index, tally }, at) => `${verb} ${index} ${tally.size} ${core(at)}`));
    for (const { channel, tally } of seats) {
      const answer = await channel.receive(["sample", "error"], tally.title);
      if (answer.type === "error") {
        if (verb !== "simulate") tally.error = answer.message;
        continue;
      }
      addCosts(tally, answer.costs);
      if (verb === "simulate") continue;
      this.core = answer.core;
      addChecksum(tally, answer.checksum);
      tally.threads = Math.max(tally.threads, answer.threads);
      if (!answer.settled) tally.warnings.add("still-warming-up");
      if (verb === "prepare" && tally.size === 0) {
        const { size, slow, lengthened } = answer;
        Object.assign(tally, { size, slow, lengthened });
      }
      if (verb === "sample") {
        addSample(tally, this.id, answer);
        this.onSample();
      }
    }
  }
}
