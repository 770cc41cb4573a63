import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { Refusal } from "../../course/refusal";

/** Each is counted by account, email or class, and never by address: a whole class shares one. */
export const RATES = {
  requests: { points: 1200, duration: 60, what: "requests" },
  passwords: { points: 10, duration: 900, what: "wrong passwords for this account" },
  submissions: { points: 120, duration: 3600, what: "submissions" },
  registrations: { points: 5000, duration: 3600, what: "new accounts with this code" },
};

export class Rate {
  private readonly limiter: RateLimiterMemory;

  constructor(private readonly rule: (typeof RATES)[keyof typeof RATES]) {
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

  async forgive(key: string): Promise<void> {
    await this.limiter.delete(key);
  }
}
