// Has one learner's requests take turns with each other, for work that does not go through the job queue.
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../protocol/failure";

const MOST_WAITING = 32;

export class LearnerTurns {
  private readonly lines = new Map<string, { length: number; last: Promise<unknown> }>();

  constructor(
    /** What to call the requests in a refusal. */
    private readonly what: string,
    /** After each piece of work, the learner's next waits for this many times as long as it took. */
    private readonly restFactor = 0,
  ) {}

  /** Does the work once the learner's earlier work has ended. */
  async take<T>(learner: string, work: () => T | Promise<T>): Promise<T> {
    const line = this.lines.get(learner) ?? { length: 0, last: Promise.resolve() };
    if (line.length > MOST_WAITING) {
      throw new Failure("busy", `You already have ${MOST_WAITING} ${this.what} waiting. Try again in a moment.`);
    }
    let startedAt = 0;
    const result = line.last.then(() => {
      startedAt = performance.now();
      return work();
    });
    const rest = async (): Promise<void> => {
      await sleep(this.restFactor * (performance.now() - startedAt));
      line.length -= 1;
      if (line.length === 0) this.lines.delete(learner);
    };
    line.length += 1;
    line.last = result.then(rest, rest);
    this.lines.set(learner, line);
    return result;
  }
}
