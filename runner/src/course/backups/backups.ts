// Writes a backup, and checks that a file which is offered as one is whole.
import { randomUUID } from "node:crypto";
import {
  chmodSync,
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname } from "node:path";
import * as z from "zod";
import { messageOf } from "../../protocol/failure";
import { APPLICATION_ID, Database } from "../database/database";
import { DatabaseError, classifyError } from "../database/errors";
import { MIGRATIONS } from "../database/migrations";

const HEADER_BYTES = 100;
/** Where SQLite's header has each field. Our format is its `user_version`. */
const HEADER_OFFSETS = { journalMode: 18, format: 60, applicationId: 68 };
const WAL_JOURNAL_MODE = 2;
/** From this format on, a database that has been closed no longer says that it uses a write-ahead log. */
const FIRST_FORMAT_CLOSED_WHOLE = 2;

function fsyncPath(path: string): void {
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
    fsyncPath(partial);
    renameSync(partial, file);
    fsyncPath(dirname(file));
  } catch (error) {
    rmSync(partial, { force: true });
    rmSync(`${partial}-journal`, { force: true });
    throw new Error(`Could not write ${file}: ${messageOf(classifyError(error, dirname(file)))}.`, { cause: error });
  }
}

export function checkIntegrity(db: Database): void {
  const report = db.value(z.string(), "PRAGMA integrity_check(1)");
  if (report !== "ok") throw new DatabaseError("damaged", `it is damaged (${report})`);
}

function readHeader(file: string): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  const descriptor = openSync(file, "r");
  try {
    readSync(descriptor, header);
  } finally {
    closeSync(descriptor);
  }
  return header;
}

/** Whether a file that came without a write-ahead log was taken from a database that had one. */
function lacksItsLog(file: string): boolean {
  const header = readHeader(file);
  if (header[HEADER_OFFSETS.journalMode] !== WAL_JOURNAL_MODE) return false;
  const format = header.readUInt32BE(HEADER_OFFSETS.format);
  // In a young database even the tables, and so the id, are only in the log.
  if (header.readUInt32BE(HEADER_OFFSETS.applicationId) !== APPLICATION_ID) return format === 0;
  return format >= FIRST_FORMAT_CLOSED_WHOLE;
}

/** Copies a database's file, with its write-ahead log if it has one. */
function copyWithLog(file: string, copy: string): void {
  const suffixes = ["", "-wal"].filter((suffix) => existsSync(file + suffix));
  const modificationTimes = (): string =>
    suffixes.map((suffix) => statSync(file + suffix, { bigint: true }).mtimeNs).join();
  const before = modificationTimes();
  for (const suffix of suffixes) {
    copyFileSync(file + suffix, copy + suffix);
    chmodSync(copy + suffix, 0o600);
  }
  if (modificationTimes() !== before) {
    throw new Error("it is being written to. Copy it with `hotpath backup`, and restore that");
  }
  if (!suffixes.includes("-wal") && lacksItsLog(copy)) {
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
  const unmigrated = new Database(copy, MIGRATIONS, { upgrade: false });
  try {
    if (unmigrated.version === 0) throw new Error("it holds no course");
    checkIntegrity(unmigrated);
  } finally {
    unmigrated.close();
  }
  const migrated = new Database(copy);
  try {
    return read(migrated);
  } finally {
    migrated.close();
  }
}
