import { nameOf, type Observations } from "../../statistics/summary";
import type { Channel } from "./channel";

/** A benchmark's record, which outlives any one process. */
export interface Tally extends Observations {
  size: number;
}

export interface Seat {
  channel: Channel;
  index: number;
  tally: Tally;
}

/** Below any real time; it keeps a loop that the compiler deleted from being a zero to divide by. */
const SHORTEST_NS = 1e-6;
const CHECKSUMS_KEPT = 2;

/** Benchmarks in live processes, taking turns. Only one runs at a time, except in `prepare`. */
export class Heat {
  constructor(
    private readonly id: number,
    private readonly seats: Seat[],
  ) {}

  private get working(): Seat[] {
    return this.seats.filter(({ tally }) => tally.error === null);
  }

  get over(): boolean {
    return this.working.length === 0;
  }

  /** Warms each benchmark up and sizes its samples, `together` at a time. */
  async prepare(together: number, between: () => Promise<void>): Promise<void> {
    const waiting = this.working;
    while (waiting.length > 0) {
      const batch = waiting.splice(0, together);
      await Promise.all(batch.map((seat) => this.ask([seat], "prepare")));
      await between();
    }
  }

  /** Runs each benchmark once more, untimed. */
  async once(): Promise<void> {
    for (const seat of this.working) await this.ask([seat], "once");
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
  private async ask(seats: Seat[], verb: "prepare" | "sample" | "once"): Promise<void> {
    seats[0]?.channel.send(seats.map(({ index, tally }) => `${verb} ${index} ${tally.size}`));
    for (const { channel, tally } of seats) {
      const answer = await channel.receive(["sample", "error"], nameOf(tally));
      if (answer.type === "error") {
        tally.error = answer.message;
        continue;
      }
      const { checksum } = answer;
      if (checksum !== null && !tally.checksums.includes(checksum) && tally.checksums.length < CHECKSUMS_KEPT) {
        tally.checksums.push(checksum);
      }
      if (!answer.settled) tally.warnings.add("still-warming-up");
      if (verb === "prepare") tally.size = answer.size;
      if (verb === "sample") {
        tally.samples.set(this.id, [...(tally.samples.get(this.id) ?? []), Math.max(answer.ns, SHORTEST_NS)]);
      }
    }
  }
}
