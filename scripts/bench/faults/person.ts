// Someone with the site open, who signs in again when they find themselves signed out, and tries again after a fault.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { CodeOrToken, Session } from "../../../runner/src/protocol/accounts";
import type { Page } from "./browser";

/** How long a person waits before they press a button again. */
export const PATIENCE_MS = 3000;
/** No answer, signed out, too many requests, and a server that says to try again. */
const PASSING_TROUBLES = [0, 401, 403, 429, 503];
const MOST_TRIES = 100;

export class Person {
  readonly email: string;
  private readonly password = randomUUID();
  private signingIn: Promise<void> | undefined;

  constructor(
    readonly name: string,
    readonly page: Page,
  ) {
    this.email = `${name}@example.edu`;
  }

  async register(entry: CodeOrToken): Promise<void> {
    const { name, email, password, page } = this;
    await page.refreshSession();
    await this.arrive(await page.api<Session>("POST", "accounts", { entry, name, email, password }));
  }

  /** Does nothing unless the page shows that nobody is signed in. */
  signInIfAsked(): Promise<void> {
    if (this.page.session.get()?.account) return this.signingIn ?? Promise.resolve();
    const { email, password, page } = this;
    this.signingIn ??= this.persist(() => page.api<Session>("POST", "session", { email, password }))
      .then((opened) => this.arrive(opened))
      .finally(() => (this.signingIn = undefined));
    return this.signingIn;
  }

  ask<T>(method: string, path: string, body?: object): Promise<T> {
    return this.persist(async () => {
      await this.signInIfAsked();
      return this.page.api<T>(method, path, body);
    });
  }

  /** As the sign-in page does, for someone who says that the work in this browser is theirs. */
  private async arrive(opened: Session): Promise<void> {
    this.page.session.set(opened);
    await this.page.sync();
    this.page.adoptWork();
    await this.page.sync();
  }

  private async persist<T>(attempt: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await attempt();
      } catch (error) {
        const passes = error instanceof this.page.ApiError && PASSING_TROUBLES.includes(error.status);
        if (!passes || tries === MOST_TRIES) throw error;
      }
      await sleep(PATIENCE_MS);
    }
  }
}
