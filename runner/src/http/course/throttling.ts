// Limits that slow requests down instead of refusing them. They are for a line that honest people share with whoever
// is misusing it: a refusal would shut the honest out as well, but a wait only costs them the turns that are ahead.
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

const GUESSED_AT =
  "Too many passwords are being tried for this account. Try again in a minute, " +
  "or use a browser that you have signed in with before, or ask your instructor for a reset link.";
const FLOODED = "Too many requests are coming from your network. Try again in a moment.";

export const THROTTLES = {
  /** Wrong passwords for one email from one network, or from one known browser or session. */
  guesser: { burst: 10, gapMs: 10_000, longestWaitMs: 30_000, refusal: GUESSED_AT },
  /** Wrong passwords for one email from all networks together. One network alone cannot use it up. */
  guessedAccount: { burst: 30, gapMs: 5000, longestWaitMs: 30_000, refusal: GUESSED_AT },
  /** Wrong passwords from one network, for all emails together. A large class can all sign in within the burst. */
  guessingNetwork: { burst: 500, gapMs: 100, longestWaitMs: 30_000, refusal: FLOODED },
  /** Requests from one network to one of the routes that need no account. */
  openRoutes: { burst: 1000, gapMs: 20, longestWaitMs: 5000, refusal: FLOODED },
  /** Pages and their files, for one account or one network. */
  files: { burst: 10_000, gapMs: 2, longestWaitMs: 2000, refusal: FLOODED },
} satisfies Record<string, ThrottleRule>;

const MOST_LINES = 100_000;

/** The turns of those who share one key, such as an address. */
export interface Line {
  rule: ThrottleRule;
  /** When the whole burst will have been earned back. */
  restedAt: number;
}

export class Throttle {
  // With `max`, the cache would allocate all of its room at the start.
  private readonly lines = new LRUCache<string, Line>({ maxSize: MOST_LINES, sizeCalculation: () => 1 });

  constructor(private readonly rule: ThrottleRule) {}

  bucketOf(key: string): Line {
    const line = this.lines.get(key) ?? { rule: this.rule, restedAt: 0 };
    this.lines.set(key, line);
    return line;
  }
}

const waitIn = ({ rule, restedAt }: Line, now: number): number =>
  Math.max(0, restedAt - now - (rule.burst - 1) * rule.gapMs);

/** Takes the next turn in all of the lines, or in none. Returns how many milliseconds away that turn is. */
export function reserveTurn(lines: Line[], now: number): number {
  const full = lines.find((line) => waitIn(line, now) > line.rule.longestWaitMs);
  if (full) throw new Refusal(429, full.rule.refusal, Math.ceil((waitIn(full, now) - full.rule.longestWaitMs) / 1000));
  const wait = Math.max(...lines.map((line) => waitIn(line, now)));
  for (const line of lines) line.restedAt = Math.max(line.restedAt, now) + line.rule.gapMs;
  return wait;
}

export async function takeTurn(lines: Line[]): Promise<void> {
  const wait = reserveTurn(lines, performance.now());
  // A request that is waiting must not keep a stopping server alive.
  if (wait > 0) await sleep(wait, undefined, { ref: false });
}

/** For a turn that proved not to count, such as a right password. */
export function giveTurnBack(lines: Line[]): void {
  for (const line of lines) line.restedAt -= line.rule.gapMs;
}
