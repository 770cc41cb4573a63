import { existsSync } from "node:fs";
import { accountByEmail } from "../course/accounts";
import { backUp, restore } from "../course/backups";
import { type Database, databaseIn, dataFolder, openDatabase } from "../course/database";
import { issueLink, linkTo } from "../course/links";
import { servedAddress } from "./servedAddress";
import { finish, type JsonOption } from "./terminal";

interface Options extends JsonOption {
  data?: string;
}

function withDatabase<T>({ data }: Options, use: (db: Database) => T): T {
  const folder = dataFolder(data);
  if (!existsSync(databaseIn(folder))) throw new Error(`There is no database in ${folder}. Give the server's --data.`);
  const db = openDatabase(folder);
  try {
    return use(db);
  } finally {
    db.close();
  }
}

const report = (message: string, fields: object, options: Options): void =>
  finish({ status: "ok", message, ...fields }, true, options, message);

export function backUpData(file: string, options: Options): void {
  withDatabase(options, (db) => backUp(db, file));
  report(`Backed up to ${file}.`, { file }, options);
}

export function restoreData(file: string, options: Options): void {
  const replaced = restore(dataFolder(options.data), file) ?? null;
  const kept = replaced ? ` What it replaced is in ${replaced}.` : "";
  report(`Restored ${file}. Everyone has to sign in again.${kept}`, { replaced }, options);
}

interface LinkOptions extends Options {
  url?: string;
}

const addressOf = ({ url, data }: LinkOptions): string => url || servedAddress(dataFolder(data));

export function addInstructor(options: LinkOptions): void {
  const link = linkTo(
    addressOf(options),
    withDatabase(options, (db) => issueLink(db, { purpose: "instructor", account: null })),
  );
  report(`This link makes one instructor: ${link}`, { link }, options);
}

export function resetPassword(email: string, options: LinkOptions): void {
  const token = withDatabase(options, (db) => {
    const account = accountByEmail(db, email);
    if (!account) throw new Error(`No account has the email ${email}.`);
    return issueLink(db, { purpose: "reset", account: account.id });
  });
  const link = linkTo(addressOf(options), token);
  report(`This link sets a new password, once: ${link}`, { link }, options);
}
