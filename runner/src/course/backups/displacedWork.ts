// Holds the students' work that is newer than a restored backup, and gives it back to them.
import type { Database } from "../database/database";
import type { Syllabus } from "../syllabus";
import { allRecords, recoverRecord, type WorkRecord } from "./workRecords";

/** An account's `id` means nothing in another database, but its handle does. */
export interface WorkOwner {
  id: number;
  handle: string;
  emailKey: string;
}

export interface Displaced {
  handle: string;
  emailKey: string;
  name: string;
  /** A `WorkRecord`, as JSON. */
  record: string;
}

/** The names of the records that a database has, by handle. */
export type Inventory = Map<string, Set<string>>;

const OWNERS = "SELECT id, handle, emailKey FROM accounts";

export const workOwner = (db: Database, account: number): WorkOwner =>
  db.get(`${OWNERS} WHERE id = ?`, account) as WorkOwner;

export function inventoryOf(db: Database): Inventory {
  const namesOf = (id: number): Set<string> => new Set(allRecords(db, id).map(({ name }) => name));
  return new Map(db.all<WorkOwner>(OWNERS).map(({ id, handle }) => [handle, namesOf(id)]));
}

/** The work in `db` that a backup with that inventory lacks, including what an earlier restore displaced. */
export function workBeyond(db: Database, backup: Inventory): Displaced[] {
  const lacks = (handle: string, name: string): boolean => !backup.get(handle)?.has(name);
  const waiting = db.all<Displaced>("SELECT handle, emailKey, name, record FROM displacedWork");
  const stored = db.all<WorkOwner>(OWNERS).flatMap(({ id, handle, emailKey }) =>
    allRecords(db, id)
      .filter(({ name }) => lacks(handle, name))
      .map(({ name, read }) => ({ handle, emailKey, name, record: JSON.stringify(read()) })),
  );
  return [...waiting.filter(({ handle, name }) => lacks(handle, name)), ...stored];
}

export function holdWork(db: Database, work: Displaced[]): void {
  const sql = "INSERT OR IGNORE INTO displacedWork (handle, emailKey, name, record) VALUES (?, ?, ?, ?)";
  for (const { handle, emailKey, name, record } of work) db.run(sql, handle, emailKey, name, record);
}

/** The handles under which work waits that may be this account's: its own, and others that had its email. */
function handlesFor(db: Database, { handle, emailKey }: WorkOwner): string[] {
  const sql = "SELECT DISTINCT handle FROM displacedWork WHERE handle = ? OR emailKey = ?";
  return db.all<{ handle: string }>(sql, handle, emailKey).map((row) => row.handle);
}

function giveBack(db: Database, questions: Syllabus["questions"], account: number, handle: string): void {
  db.transaction(() => {
    const sql = "SELECT record FROM displacedWork WHERE handle = ? ORDER BY rowid";
    for (const { record } of db.all<{ record: string }>(sql, handle)) {
      recoverRecord(db, questions, account, JSON.parse(record) as WorkRecord);
    }
    db.run("DELETE FROM displacedWork WHERE handle = ?", handle);
  });
}

/**
 * Gives an account its work. Emails are not verified, so an earlier account's goes only to someone who also has its
 * handle, as its owner's browser does. Returns those of the `earlier` handles that had any.
 */
export function claimWork(
  db: Database,
  questions: Syllabus["questions"],
  owner: WorkOwner,
  earlier: string[],
): string[] {
  const handles = handlesFor(db, owner).filter((handle) => handle === owner.handle || earlier.includes(handle));
  for (const handle of handles) giveBack(db, questions, owner.id, handle);
  return handles.filter((handle) => handle !== owner.handle);
}

/** For the operator: gives every account its work, and that of earlier accounts with its email. Returns how many had any. */
export function recoverAllDisplacedWork(db: Database): number {
  let people = 0;
  for (const owner of db.all<WorkOwner>(OWNERS)) {
    const handles = handlesFor(db, owner);
    // A restore keeps every version of every question, so these tries need no syllabus.
    for (const handle of handles) giveBack(db, new Map(), owner.id, handle);
    if (handles.length > 0) people += 1;
  }
  return people;
}

export function emailsWithDisplacedWork(db: Database): string[] {
  const sql = "SELECT DISTINCT emailKey FROM displacedWork ORDER BY emailKey";
  return db.all<{ emailKey: string }>(sql).map(({ emailKey }) => emailKey);
}
