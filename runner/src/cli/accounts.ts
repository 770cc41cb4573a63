// The commands that print a link with which someone becomes an instructor, or sets a new password.
import { type Command, Option } from "commander";
import { accountByEmail } from "../course/accounts/accounts";
import { issueOneTimeLink, signInUrl } from "../course/accounts/oneTimeLinks";
import { dataFolder } from "../course/database/database";
import { addDataCommand, type DataOptions, printSuccess, withDatabase } from "./data";
import { servedAddress } from "./servedAddress";

interface LinkOptions extends DataOptions {
  url?: string;
}

const addressOf = ({ url, data }: LinkOptions): string => url || servedAddress(dataFolder(data));

function addInstructor(options: LinkOptions): void {
  const address = addressOf(options);
  const token = withDatabase(options, (db) => issueOneTimeLink(db, { purpose: "instructor", account: null }));
  const link = signInUrl(address, token);
  printSuccess(`This link makes one instructor: ${link}`, { link }, options);
}

function resetPassword(email: string, options: LinkOptions): void {
  const token = withDatabase(options, (db) => {
    const account = accountByEmail(db, email);
    if (!account) throw new Error(`No account has the email ${email}.`);
    return issueOneTimeLink(db, { purpose: "reset", account: account.id });
  });
  const link = signInUrl(addressOf(options), token);
  printSuccess(`This link sets a new password, once: ${link}`, { link }, options);
}

function urlOption(): Option {
  const description = "the course, as a browser reaches it; default: where its server last started";
  return new Option("--url <address>", description).env("HOTPATH_URL");
}

export function addAccountCommands(program: Command): void {
  addDataCommand(program, "add-instructor", "print a link that makes one instructor")
    .addOption(urlOption())
    .action(addInstructor);
  addDataCommand(program, "reset-password <email>", "print a link that sets an account's password")
    .addOption(urlOption())
    .action(resetPassword);
}
