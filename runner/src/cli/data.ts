// What the commands on a course's database share. They all work while the server is running.
import { existsSync } from "node:fs";
import type { Command } from "commander";
import { type Database, databaseIn, dataFolder, openDatabase } from "../course/database/database";
import { type DataOption, dataOption, type JsonOption, jsonOption } from "./options";
import { printResult } from "./terminal";

export type DataOptions = DataOption & JsonOption;

export function addDataCommand(program: Command, name: string, description: string): Command {
  return program.command(name).description(description).addOption(dataOption()).addOption(jsonOption());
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

/** Prints the message, or with --json the message and the fields. */
export function printSuccess(message: string, fields: object, options: DataOptions): void {
  printResult({ status: "ok", message, ...fields }, true, options, message);
}
