// The commands that back up a course's database, restore it, and bring back the work that a restore displaced.
import { backUp } from "../course/backups/backups";
import { dataFolder } from "../course/database/database";
import { emailsWithDisplacedWork, recoverAllDisplacedWork } from "../course/backups/displacedWork";
import { restore, type Restored } from "../course/backups/restoring";
import { typedCommand } from "../toolchains/locations";
import { type DataOptions, report, withDatabase } from "./data";

const people = (count: number): string => (count === 1 ? "1 person" : `${count} people`);

export function backUpData(file: string, options: DataOptions): void {
  // A backup that is made before an upgrade must leave the database, and itself, fit for the earlier version.
  withDatabase(options, (db) => backUp(db, file), { upgrade: false });
  report(`Backed up to ${file}.`, { file }, options);
}

function newsOf({ replaced, damaged, waiting }: Restored): string[] {
  const news = ["Everyone has to sign in again."];
  if (replaced) news.push(`What it replaced is in ${replaced}.`);
  if (damaged) {
    news.push("That database is damaged, so newer work comes back from each student's browser when they sign in.");
    news.push("If the server is running, restart it.");
  }
  if (waiting > 0) {
    news.push(`Work by ${people(waiting)} is newer than the backup, and comes back as each of them signs in.`);
    news.push(`To bring it all back now, run \`${typedCommand("recover")}\` with the same --data.`);
  }
  return news;
}

export function restoreData(file: string, options: DataOptions): void {
  const restored = restore(dataFolder(options.data), file);
  report([`Restored ${file}.`, ...newsOf(restored)].join(" "), restored, options);
}

export function recoverData(options: DataOptions): void {
  const result = withDatabase(options, (db) => ({
    recovered: recoverAllDisplacedWork(db),
    withoutAccount: emailsWithDisplacedWork(db),
  }));
  const news = [`Brought back the work of ${people(result.recovered)}.`];
  if (result.withoutAccount.length > 0) {
    news.push(`This work waits until its owner makes an account again: ${result.withoutAccount.join(", ")}.`);
  }
  report(news.join(" "), result, options);
}
