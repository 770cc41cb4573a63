// Limits that refuse whatever is past them. Those that make a request wait instead are in pacing.ts.
import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { Refusal } from "../../course/refusal";

/** Nothing that a signed-in student needs is counted by address, as a whole class shares one. */
export const RATE_LIMITS = {
  requests: { points: 1200, duration: 60, what: "requests" },
  signedOut: { points: 3000, duration: 60, what: "requests from your network by people who are not signed in" },
  submissions: { points: 120, duration: 3600, what: "submissions" },
  registrations: { points: 5000, duration: 3600, what: "new accounts with this code" },
};

export class RateLimit {
  private readonly limiter: RateLimiterMemory;

  constructor(private readonly rule: (typeof RATE_LIMITS)[keyof typeof RATE_LIMITS]) {
    this.limiter = new RateLimiterMemory(rule);
  }

  async spend(key: string | number): Promise<void> {
    await this.limiter.consume(key).catch((error: unknown) => {
      if (!(error instanceof RateLimiterRes)) throw error;
      const seconds = Math.ceil(error.msBeforeNext / 1000);
      const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} seconds`;
      throw new Refusal(429, `There have been too many ${this.rule.what}. Try again in ${wait}.`, seconds);
    });
  }
}
