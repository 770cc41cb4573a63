import { existsSync } from "node:fs";
import { accountByEmail } from "../course/accounts/accounts";
import { type Database, databaseIn, dataFolder, openDatabase } from "../course/database/database";
import { issueOneTimeLink, signInUrl } from "../course/accounts/oneTimeLinks";
import { servedAddress } from "./servedAddress";
import { finish, type JsonOption } from "./terminal";

export interface DataOptions extends JsonOption {
  data?: string;
}

export function withDatabase<T>({ data }: DataOptions, use: (db: Database) => T, opening?: { upgrade: boolean }): T {
  const folder = dataFolder(data);
  if (!existsSync(databaseIn(folder))) throw new Error(`There is no database in ${folder}. Give the server's --data.`);
  const db = openDatabase(folder, opening);
  try {
    return db.withLongLockWait(() => use(db));
  } finally {
    db.close();
  }
}

export const report = (message: string, fields: object, options: DataOptions): void =>
  finish({ status: "ok", message, ...fields }, true, options, message);

interface LinkOptions extends DataOptions {
  url?: string;
}

const addressOf = ({ url, data }: LinkOptions): string => url || servedAddress(dataFolder(data));

export function addInstructor(options: LinkOptions): void {
  const link = signInUrl(
    addressOf(options),
    withDatabase(options, (db) => issueOneTimeLink(db, { purpose: "instructor", account: null })),
  );
  report(`This link makes one instructor: ${link}`, { link }, options);
}

export function resetPassword(email: string, options: LinkOptions): void {
  const token = withDatabase(options, (db) => {
    const account = accountByEmail(db, email);
    if (!account) throw new Error(`No account has the email ${email}.`);
    return issueOneTimeLink(db, { purpose: "reset", account: account.id });
  });
  const link = signInUrl(addressOf(options), token);
  report(`This link sets a new password, once: ${link}`, { link }, options);
}
