import type { Database } from "./database";
import { hashOf, newToken } from "./secrets";

const LIFE_MS = 48 * 3600_000;

export interface Link {
  purpose: "instructor" | "reset";
  account: number | null;
}

/** The token of a link that works once. It ends any earlier link for the same purpose and account. */
export function issueLink(db: Database, { purpose, account }: Link): string {
  const token = newToken();
  db.transaction(() => {
    db.run("DELETE FROM links WHERE purpose = ? AND account IS ?", purpose, account);
    db.run("INSERT INTO links VALUES (?, ?, ?, ?)", hashOf(token), purpose, account, Date.now() + LIFE_MS);
  });
  return token;
}

export function findLink(db: Database, token: string): Link | undefined {
  return db.get("SELECT purpose, account FROM links WHERE tokenHash = ? AND expires > ?", hashOf(token), Date.now());
}

export function spendLink(db: Database, token: string): void {
  db.run("DELETE FROM links WHERE tokenHash = ?", hashOf(token));
}

/** The token goes in the fragment, which no server or proxy logs. */
export const linkTo = (origin: string, token: string): string => `${origin.replace(/\/$/, "")}/sign-in/#link=${token}`;
