// The connection to SQLite. A write has reached the disk when its call returns, or else it throws and has changed nothing.
import { closeSync, mkdirSync, openSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import Sqlite from "libsql";
import { messageOf } from "../../protocol/failure";
import { DatabaseError, explain, isFault } from "./errors";
import { MIGRATIONS } from "./migrations";

/** "HotP", in the file's header. */
export const APPLICATION_ID = 0x486f7450;
/** Waiting for a lock stops the whole process, so a server waits only as long as another process's small write takes. */
const BRIEF_WAIT_MS = 100;
/** For commands and for start-up, which keep no request waiting. */
const PATIENT_WAIT_MS = 20_000;
const RETURNS_WRITTEN_ROWS = /\bRETURNING\b/;

export type Value = string | number | boolean | null;
type Statement = Sqlite.Statement<unknown[]>;

export function dataFolder(given: string | undefined): string {
  const shared = process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
  return given ?? (process.env.HOTPATH_DATA || join(shared, "hotpath"));
}

export const databaseIn = (folder: string): string => join(folder, "hotpath.db");

/** The driver takes no booleans, and would cut a string short at a NUL. */
function bindable(value: Value): string | number | null {
  if (typeof value === "string") return value.replaceAll("\0", "\uFFFD");
  return typeof value === "boolean" ? Number(value) : value;
}

/** Text for `exec`, which binds nothing. */
export const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const inodeOf = (path: string): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

function createIfMissing(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    // Only a new file is opened here: closing one that is in use would drop this process's locks on it.
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw explain(error, dirname(path));
  }
}

/**
 * The driver cannot reset a prepared statement, and one that has met a lock stays in progress, so that nothing after it
 * commits. Every write is therefore inside a transaction, whose lock is taken by `exec`, which leaves nothing behind.
 */
export class Database {
  private readonly connection: Sqlite.Database;
  private readonly statements = new Map<string, Statement>();
  /** Of the file and its write-ahead log, as they were when it was opened. */
  private readonly inodes = new Map<string, bigint | undefined>();
  private writing = false;
  private patient = false;
  private foundLocked = false;
  private stuckRead: (() => void) | undefined;

  /** Makes the file if there is none and, unless `upgrade` is false, brings it up to date. */
  constructor(
    readonly path: string,
    migrations = MIGRATIONS,
    { upgrade = true }: { upgrade?: boolean } = {},
  ) {
    createIfMissing(path);
    this.connection = new Sqlite(path);
    try {
      this.patiently(() => {
        this.checkKind(migrations.length);
        this.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
        this.exec("PRAGMA secure_delete = ON");
        // Reading the version is also what opens the log.
        const outdated = this.version < migrations.length;
        for (const file of [path, `${path}-wal`]) this.inodes.set(file, inodeOf(file));
        if (outdated && upgrade) this.migrate(migrations);
      });
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get version(): number {
    return this.value<number>("PRAGMA user_version") ?? 0;
  }

  exec(script: string): void {
    try {
      this.connection.exec(script);
    } catch (error) {
      throw explain(error, dirname(this.path));
    }
  }

  /** Returns how many rows it changed. */
  run(sql: string, ...values: Value[]): number {
    return this.transaction(() => this.withStatement(sql, (statement) => statement.run(values.map(bindable)).changes));
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    const rows = (): Row[] => this.withStatement(sql, (statement) => statement.all(values.map(bindable)) as Row[]);
    return RETURNS_WRITTEN_ROWS.test(sql) ? this.transaction(rows) : rows();
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** The first column of the first row. */
  value<T extends Value>(sql: string, ...values: Value[]): T | undefined {
    return Object.values(this.get<Record<string, T>>(sql, ...values) ?? {})[0];
  }

  /** All of `work`'s writes, or none. Within another transaction it is part of that one. */
  transaction<T>(work: () => T): T {
    if (this.writing) {
      if (!this.connection.inTransaction) throw new Error("An earlier error has rolled this transaction back.");
      return work();
    }
    this.begin();
    this.writing = true;
    try {
      const result = work();
      this.checkInPlace();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      // A full disk has rolled it back already.
      if (this.connection.inTransaction) this.exec("ROLLBACK");
      throw error;
    } finally {
      this.writing = false;
    }
  }

  /** Lets `work` wait a long time for another process's lock. Never use it while serving. */
  patiently<T>(work: () => T): T {
    const before = this.patient;
    this.patient = true;
    this.setWait();
    try {
      return work();
    } finally {
      this.patient = before;
      this.setWait();
    }
  }

  /** Copies all that has been committed into an empty file. Its own connection lets it do so during a transaction. */
  copyTo(file: string): void {
    const reader = new Sqlite(this.path, { timeout: PATIENT_WAIT_MS });
    try {
      reader.exec(`VACUUM INTO ${quoted(file)}`);
    } catch (error) {
      throw explain(error, dirname(file));
    } finally {
      reader.close();
    }
  }

  /** The last process to close the database leaves it as one whole file, and the file's header then says so. */
  close(): void {
    if (!this.connection.open) return;
    try {
      // Leaving the log's mode deletes the log by its name, which may by now be another database's.
      const leaving = this.isInPlace() ? "PRAGMA journal_mode = DELETE" : "PRAGMA wal_checkpoint";
      if (this.inodes.size > 0) this.connection.exec(`PRAGMA busy_timeout = 0; ${leaving}`);
    } catch {
      // Another process has it open, or the disk is full. The log stays, and the next to open the database reads it.
    }
    this.statements.clear();
    this.connection.close();
  }

  /** Once a write has found it locked, the next ones do not wait at all, or their waits would add up to a standstill. */
  private setWait(): void {
    const briefly = this.foundLocked ? 0 : BRIEF_WAIT_MS;
    this.exec(`PRAGMA busy_timeout = ${this.patient ? PATIENT_WAIT_MS : briefly}`);
  }

  private begin(): void {
    this.finishStuckRead();
    const wasLocked = this.foundLocked;
    try {
      this.exec("BEGIN IMMEDIATE");
      this.foundLocked = false;
    } catch (error) {
      this.foundLocked = isFault(error, "locked");
      throw error;
    } finally {
      if (this.foundLocked !== wasLocked) this.setWait();
    }
  }

  private withStatement<T>(sql: string, use: (statement: Statement) => T): T {
    this.finishStuckRead();
    try {
      const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
      this.statements.set(sql, statement);
      return use(statement);
    } catch (error) {
      const explained = explain(error, dirname(this.path));
      if (isFault(explained, "locked") && !this.writing) this.stuckRead = () => void this.withStatement(sql, use);
      throw explained;
    }
  }

  /** A read meets a lock only while another process repairs the log after a crash. Running it again is what ends it. */
  private finishStuckRead(): void {
    const read = this.stuckRead;
    this.stuckRead = undefined;
    read?.();
  }

  private isInPlace(): boolean {
    return [...this.inodes].every(([file, inode]) => inodeOf(file) === inode);
  }

  /** SQLite would go on writing to a file that has been deleted, and all of that would be gone after a restart. */
  private checkInPlace(): void {
    if (this.isInPlace()) return;
    throw new DatabaseError("replaced", "its files were removed or replaced while it was open");
  }

  private checkKind(newest: number): void {
    const empty = this.value("SELECT count(*) FROM sqlite_schema") === 0;
    if (!empty && this.value("PRAGMA application_id") !== APPLICATION_ID) throw new Error("it is not Hotpath's");
    if (this.version > newest) {
      throw new Error(`a later Hotpath made it (format ${this.version}, where this one knows ${newest}), so upgrade`);
    }
  }

  private migrate(migrations: readonly string[]): void {
    this.transaction(() => {
      for (const script of migrations.slice(this.version)) this.exec(script);
      this.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`);
    });
  }
}

/** The same, with an error for the operator. */
export function openDatabase(folder: string, options?: { upgrade?: boolean }): Database {
  const path = databaseIn(folder);
  try {
    return new Database(path, MIGRATIONS, options);
  } catch (error) {
    throw new Error(`Cannot open the database ${path}: ${messageOf(error)}.`, { cause: error });
  }
}
