// Limits that refuse whatever is past them. Those that make a request wait instead are in throttling.ts.
import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { Refusal } from "../../course/refusal";

interface RateLimitRule {
  /** How many are allowed in each `duration`. */
  points: number;
  /** In seconds. */
  duration: number;
  /** What is counted, for the refusal's message. */
  what: string;
}

/** Nothing that a signed-in student needs is counted by address, as a whole class shares one. */
export const RATE_LIMITS = {
  requests: { points: 1200, duration: 60, what: "requests" },
  signedOut: { points: 3000, duration: 60, what: "requests from your network by people who are not signed in" },
  submissions: { points: 120, duration: 3600, what: "submissions" },
  registrations: { points: 5000, duration: 3600, what: "new accounts with this code" },
} satisfies Record<string, RateLimitRule>;

function describeWait(seconds: number): string {
  return seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} seconds`;
}

export class RateLimit {
  private readonly limiter: RateLimiterMemory;

  constructor(private readonly rule: RateLimitRule) {
    this.limiter = new RateLimiterMemory(rule);
  }

  /** Counts one use by `key`, and refuses it if that is past the limit. */
  async consume(key: string | number): Promise<void> {
    try {
      await this.limiter.consume(key);
    } catch (error) {
      if (!(error instanceof RateLimiterRes)) throw error;
      const seconds = Math.ceil(error.msBeforeNext / 1000);
      throw new Refusal(
        429,
        `There have been too many ${this.rule.what}. Try again in ${describeWait(seconds)}.`,
        seconds,
      );
    }
  }
}
