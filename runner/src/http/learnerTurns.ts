// Has one learner's requests take turns with each other, for work that does not go through the job queue.
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../protocol/failure";

const MOST_WAITING = 32;

interface LearnerQueue {
  /** The running piece of work, and those that are waiting. */
  length: number;
  /** Settles when the last of them has ended, and the rest after it is over. */
  free: Promise<void>;
}

export class LearnerTurns {
  private readonly queues = new Map<string, LearnerQueue>();

  constructor(
    /** What a refusal calls the requests, such as "exports". */
    private readonly requestsName: string,
    /** After each piece of work, the learner's next waits for this many times as long as it took. */
    private readonly restFactor = 0,
  ) {}

  /** Does the work once the learner's earlier work has ended. */
  async take<T>(learner: string, work: () => T | Promise<T>): Promise<T> {
    const queue = this.queues.get(learner) ?? { length: 0, free: Promise.resolve() };
    if (queue.length > MOST_WAITING) {
      throw new Failure(
        "busy",
        `You already have ${MOST_WAITING} ${this.requestsName} waiting. Try again in a moment.`,
      );
    }
    let startedAt = 0;
    const result = queue.free.then(() => {
      startedAt = performance.now();
      return work();
    });
    const restAndLeave = async (): Promise<void> => {
      await sleep(this.restFactor * (performance.now() - startedAt));
      queue.length -= 1;
      if (queue.length === 0) this.queues.delete(learner);
    };
    queue.length += 1;
    // The caller gets the result without waiting for the rest.
    queue.free = result.then(restAndLeave, restAndLeave);
    this.queues.set(learner, queue);
    return result;
  }
}
