// Writes a backup, and checks that a file which is offered as one is whole.
import { randomUUID } from "node:crypto";
import { chmodSync, closeSync, copyFileSync, existsSync, fsyncSync, openSync, readSync } from "node:fs";
import { renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../../protocol/failure";
import { APPLICATION_ID, Database } from "../database/database";
import { DatabaseError, explain } from "../database/errors";
import { MIGRATIONS } from "../database/migrations";

/** Where SQLite's header has the file's journal mode, our format and our application id. */
const HEADER = { bytes: 100, mode: 18, format: 60, application: 68 };
const USES_LOG = 2;
/** From this format on, a database that has been closed no longer says that it uses a write-ahead log. */
const FIRST_FORMAT_CLOSED_WHOLE = 2;

function flush(path: string): void {
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** One consistent copy, whatever is being written meanwhile. The file is whole, or is not there. */
export function backUp(db: Database, file: string): void {
  if (existsSync(file)) throw new Error(`${file} exists already, and a backup never overwrites. Choose another name.`);
  const partial = `${file}.${randomUUID()}.partial`;
  try {
    closeSync(openSync(partial, "wx", 0o600));
    db.copyTo(partial);
    flush(partial);
    renameSync(partial, file);
    flush(dirname(file));
  } catch (error) {
    for (const end of ["", "-journal"]) rmSync(partial + end, { force: true });
    throw new Error(`Could not write ${file}: ${messageOf(explain(error, dirname(file)))}.`, { cause: error });
  }
}

export function checkSound(db: Database): void {
  const verdict = db.value("PRAGMA integrity_check(1)");
  if (verdict !== "ok") throw new DatabaseError("damaged", `it is damaged (${verdict})`);
}

/** Whether a file that came without a write-ahead log was taken from a database that had one. */
function lacksItsLog(file: string): boolean {
  const header = Buffer.alloc(HEADER.bytes);
  const descriptor = openSync(file, "r");
  try {
    readSync(descriptor, header);
  } finally {
    closeSync(descriptor);
  }
  if (header[HEADER.mode] !== USES_LOG) return false;
  const format = header.readUInt32BE(HEADER.format);
  // In a young database even the tables, and so the id, are only in the log.
  if (header.readUInt32BE(HEADER.application) !== APPLICATION_ID) return format === 0;
  return format >= FIRST_FORMAT_CLOSED_WHOLE;
}

/** Copies a database's file, with its write-ahead log if it has one. */
function copyWithLog(file: string, copy: string): void {
  const ends = ["", "-wal"].filter((end) => existsSync(file + end));
  const stamps = (): string => ends.map((end) => statSync(file + end, { bigint: true }).mtimeNs).join();
  const before = stamps();
  for (const end of ends) {
    copyFileSync(file + end, copy + end);
    chmodSync(copy + end, 0o600);
  }
  if (stamps() !== before) throw new Error("it is being written to. Copy it with `hotpath backup`, and restore that");
  if (!ends.includes("-wal") && lacksItsLog(copy)) {
    throw new Error(
      `it was copied from a database in use, whose latest rows were in its -wal file. Put that file beside it as ` +
        `${file}-wal, or use a copy that \`hotpath backup\` made`,
    );
  }
}

/** Makes `copy` a checked and migrated copy of the backup, which is left as it is. Returns what `read` makes of it. */
export function copyBackup<T>(file: string, copy: string, read: (backup: Database) => T): T {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error("there is no such file");
  if (statSync(file).size === 0) throw new Error("it is empty");
  copyWithLog(file, copy);
  const untouched = new Database(copy, MIGRATIONS, { upgrade: false });
  try {
    if (untouched.version === 0) throw new Error("it holds no course");
    checkSound(untouched);
  } finally {
    untouched.close();
  }
  const migrated = new Database(copy);
  try {
    return read(migrated);
  } finally {
    migrated.close();
  }
}
