// Limits that slow requests down instead of refusing them. They are for a limit that honest people share with whoever
// is misusing it: a refusal would shut the honest out as well, but a wait only costs them the turns that are ahead.
// Each is a token bucket. rate-limiter-flexible counts in fixed windows, and cannot take a turn from several limits
// at once, all or none.
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { Refusal } from "../../course/refusal";

export interface ThrottleRule {
  /** How many may go at once. One of these is earned back in every `gapMs`. */
  burst: number;
  /** The time between turns once the burst is used up. */
  gapMs: number;
  /** A request that would have to wait longer is refused, and takes no turn. */
  longestWaitMs: number;
  refusal: string;
}

const TOO_MANY_GUESSES =
  "Too many passwords are being tried for this account. Try again in a minute, " +
  "or use a browser that you have signed in with before, or ask your instructor for a reset link.";
const TOO_MANY_REQUESTS = "Too many requests are coming from your network. Try again in a moment.";

export const THROTTLES = {
  /** Wrong passwords for one email from one network, or from one known browser or session. */
  guesser: { burst: 10, gapMs: 10_000, longestWaitMs: 30_000, refusal: TOO_MANY_GUESSES },
  /** Wrong passwords for one email from all networks together. One network alone cannot use it up. */
  guessedAccount: { burst: 30, gapMs: 5000, longestWaitMs: 30_000, refusal: TOO_MANY_GUESSES },
  /** Wrong passwords from one network, for all emails together. A large class can all sign in within the burst. */
  guessingNetwork: { burst: 500, gapMs: 100, longestWaitMs: 30_000, refusal: TOO_MANY_REQUESTS },
  /** Requests from one network to one of the routes that need no account. */
  openRoutes: { burst: 1000, gapMs: 20, longestWaitMs: 5000, refusal: TOO_MANY_REQUESTS },
  /** Pages and their files, for one account or one network. */
  files: { burst: 10_000, gapMs: 2, longestWaitMs: 2000, refusal: TOO_MANY_REQUESTS },
} satisfies Record<string, ThrottleRule>;

const MOST_BUCKETS = 100_000;

/** The turns of those who share one key, such as an address. */
export interface TokenBucket {
  rule: ThrottleRule;
  /** When the whole burst will have been earned back. Each turn that is taken moves it on by `gapMs`. */
  fullAt: number;
}

export class Throttle {
  // With `max`, the cache would allocate all of its room at the start.
  private readonly buckets = new LRUCache<string, TokenBucket>({ maxSize: MOST_BUCKETS, sizeCalculation: () => 1 });

  constructor(private readonly rule: ThrottleRule) {}

  bucketOf(key: string): TokenBucket {
    const bucket = this.buckets.get(key) ?? { rule: this.rule, fullAt: 0 };
    this.buckets.set(key, bucket);
    return bucket;
  }
}

/** A bucket has one turn to give when all but one of its burst are still to be earned back. */
function msUntilTurn({ rule, fullAt }: TokenBucket, now: number): number {
  const nextTurnAt = fullAt - (rule.burst - 1) * rule.gapMs;
  return Math.max(0, nextTurnAt - now);
}

/** Takes the next turn from all of the buckets, or from none. Returns how many milliseconds away that turn is. */
export function reserveTurn(buckets: TokenBucket[], now: number): number {
  let longestMs = 0;
  for (const bucket of buckets) {
    const waitMs = msUntilTurn(bucket, now);
    const excessMs = waitMs - bucket.rule.longestWaitMs;
    if (excessMs > 0) throw new Refusal(429, bucket.rule.refusal, Math.ceil(excessMs / 1000));
    longestMs = Math.max(longestMs, waitMs);
  }
  for (const bucket of buckets) bucket.fullAt = Math.max(bucket.fullAt, now) + bucket.rule.gapMs;
  return longestMs;
}

export async function takeTurn(buckets: TokenBucket[]): Promise<void> {
  const waitMs = reserveTurn(buckets, performance.now());
  // A request that is waiting must not keep a stopping server alive.
  if (waitMs > 0) await sleep(waitMs, undefined, { ref: false });
}

/** For a turn that proved not to count, such as a right password. */
export function giveTurnBack(buckets: TokenBucket[]): void {
  for (const bucket of buckets) bucket.fullAt -= bucket.rule.gapMs;
}
