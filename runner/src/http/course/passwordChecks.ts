// Checks passwords, with throttles that slow a guesser down. The account's owner has buckets of their own whenever a
// session, a known browser or another network tells them from the guesser. Otherwise the owner only waits for a turn.
import type { FastifyRequest } from "fastify";
import { authenticate, emailKey } from "../../course/accounts/accounts";
import { Refusal } from "../../course/refusal";
import type { Account } from "../../protocol/accounts";
import { requireAccount, type CourseContext } from "./context";
import { browserTokenFor } from "./knownBrowsers";
import { networkOf } from "./networks";
import { giveTurnBack, type TokenBucket, Throttle, THROTTLES, takeTurn } from "./throttling";

export class PasswordChecks {
  private readonly guessers = new Throttle(THROTTLES.guesser);
  private readonly accounts = new Throttle(THROTTLES.guessedAccount);
  private readonly networks = new Throttle(THROTTLES.guessingNetwork);

  constructor(private readonly course: CourseContext) {}

  /** An email that has no account is treated like any other, so the wait does not give away who has one. */
  async signIn(request: FastifyRequest, email: string, password: string): Promise<Account> {
    const account = await this.check(request, this.bucketsFor(request, email), email, password);
    if (!account) {
      throw new Refusal(401, "That email and password do not match. Your instructor can reset your password.");
    }
    return account;
  }

  /** For someone who is signed in, and must give their password again. */
  async confirm(request: FastifyRequest, password: string): Promise<Account> {
    const { id, email } = requireAccount(request);
    const bucket = this.guessers.bucketOf(`session ${request.session.sessionId}`);
    const account = await this.check(request, [bucket], email, password);
    if (account?.id !== id) throw new Refusal(403, "That is not your current password.");
    return account;
  }

  private bucketsFor(request: FastifyRequest, email: string): TokenBucket[] {
    const browser = browserTokenFor(this.course, request, email);
    if (browser) return [this.guessers.bucketOf(`browser ${browser}`)];
    const network = networkOf(request.ip);
    return [
      this.guessers.bucketOf(`network ${network} ${emailKey(email)}`),
      this.accounts.bucketOf(emailKey(email)),
      this.networks.bucketOf(network),
    ];
  }

  /** An attempt takes its turn before it is checked, so that sending many at once gains nothing. */
  private async check(
    request: FastifyRequest,
    buckets: TokenBucket[],
    email: string,
    password: string,
  ): Promise<Account | undefined> {
    await takeTurn(buckets);
    if (request.socket.destroyed) throw new Refusal(400, "The connection closed before the password's turn came.");
    const account = await authenticate(this.course.db, email, password);
    if (account) giveTurnBack(buckets);
    return account;
  }
}
