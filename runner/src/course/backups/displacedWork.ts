// Holds displaced work, which is work that is newer than a restored backup, until its student comes back for it.
import * as z from "zod";
import { jsonColumn } from "../database/columns";
import type { Database } from "../database/database";
import type { Syllabus } from "../syllabus";
import { recoverRecord } from "./recoverRecord";
import { allRecords, WorkRecord } from "./workRecords";

/** An account's `id` means nothing in another database, but its handle does. */
const WorkOwner = z.object({ id: z.int(), handle: z.string(), emailKey: z.string() });
export type WorkOwner = z.infer<typeof WorkOwner>;

const DisplacedRecord = z.object({
  handle: z.string(),
  emailKey: z.string(),
  name: z.string(),
  /** A `WorkRecord`, as JSON. */
  record: z.string(),
});
type DisplacedRecord = z.infer<typeof DisplacedRecord>;

/** The names of the records that a database has, by the account's handle. */
export type RecordNames = Map<string, Set<string>>;

const RecordColumn = jsonColumn(WorkRecord);
const SELECT_OWNERS = "SELECT id, handle, emailKey FROM accounts";

export function workOwner(db: Database, account: number): WorkOwner {
  return db.row(WorkOwner, `${SELECT_OWNERS} WHERE id = :account`, { account });
}

export function recordNamesIn(db: Database): RecordNames {
  const byHandle: RecordNames = new Map();
  for (const { id, handle } of db.rows(WorkOwner, SELECT_OWNERS)) {
    byHandle.set(handle, new Set(allRecords(db, id).map(({ name }) => name)));
  }
  return byHandle;
}

/** The work in `db` that a backup lacks, including what an earlier restore displaced. */
export function workMissingFrom(backup: RecordNames, db: Database): DisplacedRecord[] {
  const isMissing = (handle: string, name: string): boolean => !backup.get(handle)?.has(name);
  const displacedEarlier = db.rows(DisplacedRecord, "SELECT handle, emailKey, name, record FROM displacedWork");
  const missing = displacedEarlier.filter(({ handle, name }) => isMissing(handle, name));
  for (const { id, handle, emailKey } of db.rows(WorkOwner, SELECT_OWNERS)) {
    for (const { name, read } of allRecords(db, id)) {
      if (isMissing(handle, name)) missing.push({ handle, emailKey, name, record: JSON.stringify(read()) });
    }
  }
  return missing;
}

export function storeDisplacedWork(db: Database, records: DisplacedRecord[]): void {
  const sql = `INSERT OR IGNORE INTO displacedWork (handle, emailKey, name, record)
               VALUES (:handle, :emailKey, :name, :record)`;
  for (const record of records) db.run(sql, record);
}

/** The handles whose displaced work may be this account's: its own, and those of earlier accounts with its email. */
function candidateHandles(db: Database, { handle, emailKey }: WorkOwner): string[] {
  const sql = "SELECT DISTINCT handle FROM displacedWork WHERE handle = :handle OR emailKey = :emailKey";
  return db.values(z.string(), sql, { handle, emailKey });
}

function recoverWorkOfHandle(db: Database, questions: Syllabus["questions"], account: number, handle: string): void {
  db.transaction(() => {
    const sql = "SELECT record FROM displacedWork WHERE handle = :handle ORDER BY rowid";
    for (const record of db.values(RecordColumn, sql, { handle })) recoverRecord(db, questions, account, record);
    db.run("DELETE FROM displacedWork WHERE handle = :handle", { handle });
  });
}

/**
 * Gives an account its displaced work. Emails are not verified, so an earlier account's work goes only to someone who
 * also knows its handle, as its owner's browser does. Returns those of the `earlierHandles` that had any.
 */
export function recoverDisplacedWork(
  db: Database,
  questions: Syllabus["questions"],
  owner: WorkOwner,
  earlierHandles: string[],
): string[] {
  const knownHandles = [owner.handle, ...earlierHandles];
  const handles = candidateHandles(db, owner).filter((handle) => knownHandles.includes(handle));
  for (const handle of handles) recoverWorkOfHandle(db, questions, owner.id, handle);
  return handles.filter((handle) => handle !== owner.handle);
}

/** For the operator: gives every account its work, and that of earlier accounts with its email. Returns how many had any. */
export function recoverAllDisplacedWork(db: Database): number {
  let people = 0;
  for (const owner of db.rows(WorkOwner, SELECT_OWNERS)) {
    const handles = candidateHandles(db, owner);
    // A restore keeps every version of every question, so these tries need no syllabus.
    for (const handle of handles) recoverWorkOfHandle(db, new Map(), owner.id, handle);
    if (handles.length > 0) people += 1;
  }
  return people;
}

export function emailsWithDisplacedWork(db: Database): string[] {
  return db.values(z.string(), "SELECT DISTINCT emailKey FROM displacedWork ORDER BY emailKey");
}
