// Stores accounts, and checks their passwords.
import { hash, verify } from "@node-rs/argon2";
import type { Account, Role } from "../../protocol/accounts";
import type { Database } from "../database/database";
import { Refusal } from "../refusal";
import { newToken } from "../secrets";

const COLUMNS = "id, handle, email, name, role";
export const LOCAL_ACCOUNT = 0;

export const emailKey = (email: string): string => email.trim().normalize("NFC").toLowerCase();

/** Argon2id, at the library's default costs. Keyboards differ in how they spell an accent. */
export const hashPassword = (password: string): Promise<string> => hash(password.normalize("NFKC"));

export function accountById(db: Database, id: number): Account | undefined {
  return db.get(`SELECT ${COLUMNS} FROM accounts WHERE id = ?`, id);
}

export function accountByEmail(db: Database, email: string): Account | undefined {
  return db.get(`SELECT ${COLUMNS} FROM accounts WHERE emailKey = ? AND password IS NOT NULL`, emailKey(email));
}

export function hasInstructor(db: Database): boolean {
  return db.get("SELECT 1 FROM accounts WHERE role = 'instructor'") !== undefined;
}

export function checkEmailIsFree(db: Database, email: string): void {
  if (accountByEmail(db, email)) throw new Refusal(409, "There is an account with that email already. Sign in to it.");
}

export function createAccount(
  db: Database,
  { name, email }: Pick<Account, "name" | "email">,
  role: Role,
  passwordHash: string,
): Account {
  checkEmailIsFree(db, email);
  db.run(
    "INSERT INTO accounts (handle, email, emailKey, name, role, password, created) VALUES (?, ?, ?, ?, ?, ?, ?)",
    ...[newToken().slice(0, 16), email, emailKey(email), name, role, passwordHash, Date.now()],
  );
  return accountByEmail(db, email) as Account;
}

export function passwordHashOf(db: Database, email: string): string | undefined {
  return db.value<string | null>("SELECT password FROM accounts WHERE emailKey = ?", emailKey(email)) ?? undefined;
}

let decoy: Promise<string> | undefined;

/** It takes as long for an email that has no account. */
export async function authenticate(db: Database, email: string, password: string): Promise<Account | undefined> {
  const stored = passwordHashOf(db, email);
  const matches = await verify(stored ?? (await (decoy ??= hashPassword(newToken()))), password.normalize("NFKC"));
  // The password may have been changed while this one was being checked.
  return matches && stored === passwordHashOf(db, email) ? accountByEmail(db, email) : undefined;
}

/** Ends all of the account's sessions and reset links. */
export function setPassword(db: Database, account: number, passwordHash: string): void {
  db.transaction(() => {
    db.run("UPDATE accounts SET password = ? WHERE id = ?", passwordHash, account);
    db.run("DELETE FROM sessions WHERE account = ?", account);
    db.run("DELETE FROM links WHERE account = ?", account);
  });
}

export function rename(db: Database, account: number, name: string): void {
  db.run("UPDATE accounts SET name = ? WHERE id = ?", name, account);
}
