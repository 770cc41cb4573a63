// The commands that back up a course's database, restore it, and bring back the work that a restore displaced.
import type { Command } from "commander";
import { backUp } from "../course/backups/backups";
import { dataFolder } from "../course/database/database";
import { emailsWithDisplacedWork, recoverAllDisplacedWork } from "../course/backups/displacedWork";
import { restore, type Restored } from "../course/backups/restoring";
import { typedCommand } from "../toolchains/locations";
import { addDataCommand, type DataOptions, printSuccess, withDatabase } from "./data";

const people = (count: number): string => (count === 1 ? "1 person" : `${count} people`);

function backUpData(file: string, options: DataOptions): void {
  // A backup that is made before an upgrade must leave the database, and itself, fit for the earlier version.
  withDatabase(options, (db) => backUp(db, file), { upgrade: false });
  printSuccess(`Backed up to ${file}.`, { file }, options);
}

function describeRestore({ replaced, damaged, waiting }: Restored): string[] {
  const sentences = ["Everyone has to sign in again."];
  if (replaced) sentences.push(`What it replaced is in ${replaced}.`);
  if (damaged) {
    sentences.push("That database is damaged, so newer work comes back from each student's browser when they sign in.");
    sentences.push("If the server is running, restart it.");
  }
  if (waiting > 0) {
    sentences.push(`Work by ${people(waiting)} is newer than the backup, and comes back as each of them signs in.`);
    sentences.push(`To bring it all back now, run \`${typedCommand("recover")}\` with the same --data.`);
  }
  return sentences;
}

function restoreData(file: string, options: DataOptions): void {
  const restored = restore(dataFolder(options.data), file);
  printSuccess([`Restored ${file}.`, ...describeRestore(restored)].join(" "), restored, options);
}

function recoverData(options: DataOptions): void {
  const result = withDatabase(options, (db) => ({
    recovered: recoverAllDisplacedWork(db),
    withoutAccount: emailsWithDisplacedWork(db),
  }));
  const sentences = [`Brought back the work of ${people(result.recovered)}.`];
  if (result.withoutAccount.length > 0) {
    sentences.push(`This work waits until its owner makes an account again: ${result.withoutAccount.join(", ")}.`);
  }
  printSuccess(sentences.join(" "), result, options);
}

export function addBackupCommands(program: Command): void {
  addDataCommand(program, "backup <file>", "copy the database to a new file").action(backUpData);
  addDataCommand(program, "restore <file>", "replace the database's contents with a backup's").action(restoreData);
  addDataCommand(program, "recover", "after a restore, bring back all work that is newer than the backup").action(
    recoverData,
  );
}
