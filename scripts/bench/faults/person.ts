// Someone with the site open, who signs in again when they find themselves signed out, and tries again after a fault.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { CodeOrToken, Session } from "../../../runner/src/protocol/accounts";
import type { Page } from "./browser";

/** How long a person waits before they press a button again. */
export const RETRY_AFTER_MS = 3000;
/** No answer, signed out, too many requests, and a server that says to try again. */
const TRANSIENT_STATUSES = [0, 401, 403, 429, 503];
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
    await this.startSession(await page.api<Session>("POST", "accounts", { entry, name, email, password }));
  }

  /** Does nothing unless the page shows that nobody is signed in. */
  signInIfAsked(): Promise<void> {
    if (this.page.session.get()?.account) return this.signingIn ?? Promise.resolve();
    // Several things that the person is doing may all find them signed out, and they sign in once.
    this.signingIn ??= this.signIn().finally(() => {
      this.signingIn = undefined;
    });
    return this.signingIn;
  }

  /** Calls the API, and tries again for as long as the trouble is one that passes. */
  request<T>(method: string, path: string, body?: object): Promise<T> {
    return this.retry(async () => {
      await this.signInIfAsked();
      return this.page.api<T>(method, path, body);
    });
  }

  private async signIn(): Promise<void> {
    const { email, password, page } = this;
    const session = await this.retry(() => page.api<Session>("POST", "session", { email, password }));
    await this.startSession(session);
  }

  /** As the sign-in page does, for someone who says that the work in this browser is theirs. */
  private async startSession(session: Session): Promise<void> {
    this.page.session.set(session);
    await this.page.sync();
    this.page.importAnonymousWork();
    await this.page.sync();
  }

  private async retry<T>(attempt: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await attempt();
      } catch (error) {
        const isTransient = error instanceof this.page.ApiError && TRANSIENT_STATUSES.includes(error.status);
        if (!isTransient || tries === MOST_TRIES) throw error;
      }
      await sleep(RETRY_AFTER_MS);
    }
  }
}
