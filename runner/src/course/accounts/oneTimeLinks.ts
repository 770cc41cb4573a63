// Stores the links that work once: to make an instructor's account, or to reset a password.
import * as z from "zod";
import type { Database } from "../database/database";
import { Refusal } from "../refusal";
import { hashToken, newToken } from "../secrets";

const LIFETIME_MS = 48 * 3600_000;

const OneTimeLink = z.object({
  purpose: z.enum(["instructor", "reset"]),
  /** Whose password it resets. Null for an instructor's link. */
  account: z.int().nullable(),
});
export type OneTimeLink = z.infer<typeof OneTimeLink>;

export function invalidLink(): Refusal {
  return new Refusal(
    404,
    "This link has been used, withdrawn or replaced, or has expired. If you have used it, sign in. If not, ask for a new one.",
  );
}

/** Returns the new link's token. It replaces any earlier link for the same purpose and account. */
export function issueOneTimeLink(db: Database, { purpose, account }: OneTimeLink): string {
  const token = newToken();
  db.transaction(() => {
    db.run("DELETE FROM links WHERE purpose = :purpose AND account IS :account", { purpose, account });
    db.run(
      "INSERT INTO links (tokenHash, purpose, account, expires) VALUES (:tokenHash, :purpose, :account, :expires)",
      { tokenHash: hashToken(token), purpose, account, expires: Date.now() + LIFETIME_MS },
    );
  });
  return token;
}

export function findOneTimeLink(db: Database, token: string): OneTimeLink | undefined {
  const sql = "SELECT purpose, account FROM links WHERE tokenHash = :tokenHash AND expires > :now";
  return db.optionalRow(OneTimeLink, sql, { tokenHash: hashToken(token), now: Date.now() });
}

export function deleteOneTimeLink(db: Database, token: string): void {
  db.run("DELETE FROM links WHERE tokenHash = :tokenHash", { tokenHash: hashToken(token) });
}

export function deleteOneTimeLinksOf(db: Database, account: number): void {
  db.run("DELETE FROM links WHERE account = :account", { account });
}

/** The address of a one-time link or an invitation. The token goes in the fragment, which no server or proxy logs. */
export function signInUrl(origin: string, token: string): string {
  return `${origin.replace(/\/$/, "")}/sign-in/#link=${token}`;
}
