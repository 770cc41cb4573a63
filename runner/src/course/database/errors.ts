// Names the cause when SQLite fails for a reason that lies outside the statement: a lock, the disk or the file.
import { randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../protocol/failure";

export type DatabaseFault = "locked" | "disk-full" | "damaged" | "replaced" | "unwritable";

/** The message is a clause, for the operator. */
export class DatabaseError extends Error {
  constructor(
    readonly fault: DatabaseFault,
    message: string,
    cause?: unknown,
  ) {
    super(message, { cause });
  }
}

export const isFault = (error: unknown, fault: DatabaseFault): boolean =>
  error instanceof DatabaseError && error.fault === fault;

const NO_SPACE_CODES = /^(ENOSPC|EDQUOT|SQLITE_FULL)$/;
// These also match SQLite's extended codes, such as SQLITE_IOERR_WRITE.
const CANNOT_WRITE_CODES = /^SQLITE_(IOERR|CANTOPEN|READONLY|PERM)/;
const LOCKED_CODES = /^SQLITE_(BUSY|LOCKED|PROTOCOL)/;
const DAMAGED_CODES = /^SQLITE_(CORRUPT|NOTADB)/;

const codeOf = (error: unknown): string => String((error as { code?: unknown } | undefined)?.code ?? "");

/** More than SQLite asks for when it makes its shared memory file. */
const PROBE_BYTES = 64 * 1024;

/** SQLite says only "disk I/O error" of a quota, or of a disk that fills while it opens a file, so this asks the kernel. */
function isDiskFull(folder: string): boolean {
  const probe = join(folder, `.room-${process.pid}`);
  try {
    writeFileSync(probe, randomBytes(PROBE_BYTES), { mode: 0o600, flush: true });
    return false;
  } catch (error) {
    return NO_SPACE_CODES.test(codeOf(error));
  } finally {
    try {
      rmSync(probe);
    } catch {
      // It could not be made.
    }
  }
}

/** A `DatabaseError` for a failure in `folder`. Any other error, such as a broken constraint, is returned as it is. */
export function classifyError(error: unknown, folder: string): unknown {
  const code = codeOf(error);
  const cannotWrite = CANNOT_WRITE_CODES.test(code);
  if (NO_SPACE_CODES.test(code) || (cannotWrite && isDiskFull(folder))) {
    return new DatabaseError("disk-full", "the disk is full", error);
  }
  if (cannotWrite) return new DatabaseError("unwritable", messageOf(error), error);
  if (LOCKED_CODES.test(code)) {
    return new DatabaseError("locked", "another program has locked the database", error);
  }
  if (DAMAGED_CODES.test(code)) {
    return new DatabaseError("damaged", `it is damaged (${messageOf(error)})`, error);
  }
  return error;
}
