import type { Database } from "../database/database";
import { hashToken, newToken } from "../secrets";

const LIFE_MS = 48 * 3600_000;

export interface Link {
  purpose: "instructor" | "reset";
  account: number | null;
}

/** The token of a link that works once. It ends any earlier link for the same purpose and account. */
export function issueOneTimeLink(db: Database, { purpose, account }: Link): string {
  const token = newToken();
  db.transaction(() => {
    db.run("DELETE FROM links WHERE purpose = ? AND account IS ?", purpose, account);
    db.run("INSERT INTO links VALUES (?, ?, ?, ?)", hashToken(token), purpose, account, Date.now() + LIFE_MS);
  });
  return token;
}

export function findLink(db: Database, token: string): Link | undefined {
  return db.get("SELECT purpose, account FROM links WHERE tokenHash = ? AND expires > ?", hashToken(token), Date.now());
}

export function spendLink(db: Database, token: string): void {
  db.run("DELETE FROM links WHERE tokenHash = ?", hashToken(token));
}

export function makeInstructor(db: Database, account: number): void {
  db.run("UPDATE accounts SET role = 'instructor' WHERE id = ?", account);
  // A link that was made for them as a student would now open an instructor's account.
  db.run("DELETE FROM links WHERE account = ?", account);
}

/** The token goes in the fragment, which no server or proxy logs. */
export const signInUrl = (origin: string, token: string): string =>
  `${origin.replace(/\/$/, "")}/sign-in/#link=${token}`;
