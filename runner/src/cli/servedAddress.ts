// Keeps the address of a course's server in its data folder, for the commands that print links to that server.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../protocol/failure";
import { say } from "./terminal";

const DEFAULT_ADDRESS = "http://127.0.0.1:3000";

const fileIn = (folder: string): string => join(folder, "address");

/** The address at which the server with this data folder last started. */
export function servedAddress(folder: string): string {
  return existsSync(fileIn(folder)) ? readFileSync(fileIn(folder), "utf8") : DEFAULT_ADDRESS;
}

/** A full disk must not stop the server from starting, as the lessons can still be read. */
export function noteServedAddress(folder: string, address: string): void {
  const path = fileIn(folder);
  try {
    writeFileSync(`${path}.new`, address, { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
  } catch (error) {
    say(`Could not write ${path}: ${messageOf(error)}. Give --url to add-instructor and reset-password.`);
  }
}
