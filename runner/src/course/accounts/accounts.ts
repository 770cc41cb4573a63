// Stores accounts, and checks their passwords.
import { hash, verify } from "@node-rs/argon2";
import * as z from "zod";
import { Account, type Role } from "../../protocol/accounts";
import type { Database } from "../database/database";
import { Refusal } from "../refusal";
import { newToken } from "../secrets";
import { deleteOneTimeLinksOf, findOneTimeLink, invalidLink } from "./oneTimeLinks";

const COLUMNS = "id, handle, email, name, role";
const HANDLE_LENGTH = 16;
/** The one learner of a server without accounts. */
export const LOCAL_ACCOUNT = 0;

/** The form in which emails are compared. */
export const emailKey = (email: string): string => email.trim().normalize("NFC").toLowerCase();

export const sameEmail = (a: string, b: string): boolean => emailKey(a) === emailKey(b);

/** Keyboards differ in how they encode an accent. */
const normalisePassword = (password: string): string => password.normalize("NFKC");

/** Argon2id, at the library's default costs. */
export const hashPassword = (password: string): Promise<string> => hash(normalisePassword(password));

export function accountById(db: Database, id: number): Account | undefined {
  return db.optionalRow(Account, `SELECT ${COLUMNS} FROM accounts WHERE id = :id`, { id });
}

export function accountByEmail(db: Database, email: string): Account | undefined {
  const sql = `SELECT ${COLUMNS} FROM accounts WHERE emailKey = :emailKey AND password IS NOT NULL`;
  return db.optionalRow(Account, sql, { emailKey: emailKey(email) });
}

export function hasInstructor(db: Database): boolean {
  return db.exists("SELECT 1 FROM accounts WHERE role = 'instructor'");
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
  const handle = newToken().slice(0, HANDLE_LENGTH);
  return db.row(
    Account,
    `INSERT INTO accounts (handle, email, emailKey, name, role, password, created)
     VALUES (:handle, :email, :emailKey, :name, :role, :passwordHash, :now) RETURNING ${COLUMNS}`,
    { handle, email, emailKey: emailKey(email), name, role, passwordHash, now: Date.now() },
  );
}

export function passwordHashOf(db: Database, email: string): string | undefined {
  const sql = "SELECT password FROM accounts WHERE emailKey = :emailKey AND password IS NOT NULL";
  return db.optionalValue(z.string(), sql, { emailKey: emailKey(email) });
}

let dummyHash: Promise<string> | undefined;

/** The hash of a password that nobody knows. */
function getDummyHash(): Promise<string> {
  dummyHash ??= hashPassword(newToken());
  return dummyHash;
}

export async function authenticate(db: Database, email: string, password: string): Promise<Account | undefined> {
  const storedHash = passwordHashOf(db, email);
  // An email that has no account takes just as long, so that the time does not give away who has one.
  const hashToCheck = storedHash ?? (await getDummyHash());
  const matches = await verify(hashToCheck, normalisePassword(password));
  if (!matches) return undefined;
  const changedMeanwhile = storedHash !== passwordHashOf(db, email);
  return changedMeanwhile ? undefined : accountByEmail(db, email);
}

/** Also ends all of the account's sessions and reset links. */
export function setPassword(db: Database, account: number, passwordHash: string): void {
  db.transaction(() => {
    db.run("UPDATE accounts SET password = :passwordHash WHERE id = :account", { passwordHash, account });
    db.run("DELETE FROM sessions WHERE account = :account", { account });
    deleteOneTimeLinksOf(db, account);
  });
}

export function renameAccount(db: Database, account: number, name: string): void {
  db.run("UPDATE accounts SET name = :name WHERE id = :account", { name, account });
}

export function makeInstructor(db: Database, account: number): void {
  db.run("UPDATE accounts SET role = 'instructor' WHERE id = :account", { account });
  // A reset link that was made for them as a student would open an instructor's account.
  deleteOneTimeLinksOf(db, account);
}

/** Sets the password of the account that a reset link was made for, and returns that account. */
export async function resetPassword(db: Database, token: string, password: string): Promise<Account> {
  // A bad link is refused before the cost of hashing. It is checked again after, as it may have been used meanwhile.
  accountOfResetLink(db, token);
  const passwordHash = await hashPassword(password);
  return db.transaction(() => {
    const account = accountOfResetLink(db, token);
    setPassword(db, account.id, passwordHash);
    return account;
  });
}

function accountOfResetLink(db: Database, token: string): Account {
  const id = findOneTimeLink(db, token)?.account ?? null;
  const account = id === null ? undefined : accountById(db, id);
  if (!account) throw invalidLink();
  return account;
}
