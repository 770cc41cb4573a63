// The connection to SQLite. A write has reached the disk when its call returns, or else it throws and has changed nothing.
// Every read takes a Zod schema for what it returns, and every parameter has a name.
import { closeSync, mkdirSync, openSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import Sqlite from "libsql";
import * as z from "zod";
import { messageOf } from "../../protocol/failure";
import { DatabaseError, classifyError, isFault } from "./errors";
import { MIGRATIONS } from "./migrations";
import {
  type DriverParameters,
  parameterNamesIn,
  sqlLiteral,
  type SqlParameters,
  toDriverParameters,
} from "./parameters";

/** "HotP", in the file's header. */
export const APPLICATION_ID = 0x486f7450;
/** Waiting for a lock stops the whole process, so a server waits only as long as another process's small write takes. */
const SHORT_WAIT_MS = 100;
/** For commands and for start-up, which keep no request waiting. */
const LONG_WAIT_MS = 20_000;
const RETURNS_WRITTEN_ROWS = /\bRETURNING\b/;

type Statement = Sqlite.Statement<unknown[]>;
type DriverRow = Record<string, unknown>;

interface PreparedStatement {
  statement: Statement;
  parameterNames: Set<string>;
}

export function dataFolder(given: string | undefined): string {
  const xdgData = process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
  return given ?? (process.env.HOTPATH_DATA || join(xdgData, "hotpath"));
}

export const databaseIn = (folder: string): string => join(folder, "hotpath.db");

const inodeOf = (path: string): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

function createIfMissing(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    // Only a new file is opened here: closing one that is in use would drop this process's locks on it.
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw classifyError(error, dirname(path));
  }
}

function checked<T>(schema: z.ZodType<T>, stored: unknown, sql: string): T {
  const result = schema.safeParse(stored);
  if (result.success) return result.data;
  throw new Error(`The database returned something unexpected for: ${sql}\n${z.prettifyError(result.error)}`);
}

const firstColumn = (row: DriverRow): unknown => Object.values(row)[0];

/**
 * The driver cannot reset a prepared statement, and one that has met a lock stays in progress, so that nothing after it
 * commits. Every write is therefore inside a transaction, whose lock is taken by `exec`, which leaves nothing behind.
 */
export class Database {
  private readonly connection: Sqlite.Database;
  private readonly statements = new Map<string, PreparedStatement>();
  /** The inodes of the file and its write-ahead log, as they were when it was opened. */
  private readonly inodes = new Map<string, bigint | undefined>();
  private writing = false;
  private waitsLong = false;
  private foundLocked = false;
  /** Runs a read again that met a lock and is still in progress. */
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
      this.withLongLockWait(() => {
        this.checkFormat(migrations.length);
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
    return this.value(z.int(), "PRAGMA user_version");
  }

  /** Runs a script that has no parameters and returns no rows. */
  exec(script: string): void {
    try {
      this.connection.exec(script);
    } catch (error) {
      throw classifyError(error, dirname(this.path));
    }
  }

  /** Returns how many rows it changed. */
  run(sql: string, parameters: SqlParameters = {}): number {
    return this.transaction(() => {
      return this.withStatement(sql, parameters, (statement, values) => statement.run(values).changes);
    });
  }

  rows<Row>(schema: z.ZodType<Row>, sql: string, parameters: SqlParameters = {}): Row[] {
    return this.uncheckedRows(sql, parameters).map((row) => checked(schema, row, sql));
  }

  /** The first row, which must exist. */
  row<Row>(schema: z.ZodType<Row>, sql: string, parameters: SqlParameters = {}): Row {
    const row = this.optionalRow(schema, sql, parameters);
    if (row === undefined) throw new Error(`The database returned no row for: ${sql}`);
    return row;
  }

  optionalRow<Row>(schema: z.ZodType<Row>, sql: string, parameters: SqlParameters = {}): Row | undefined {
    return this.rows(schema, sql, parameters)[0];
  }

  /** The first column of every row. */
  values<Value>(schema: z.ZodType<Value>, sql: string, parameters: SqlParameters = {}): Value[] {
    return this.uncheckedRows(sql, parameters).map((row) => checked(schema, firstColumn(row), sql));
  }

  /** The first column of the first row, which must exist. */
  value<Value>(schema: z.ZodType<Value>, sql: string, parameters: SqlParameters = {}): Value {
    const value = this.optionalValue(schema, sql, parameters);
    if (value === undefined) throw new Error(`The database returned no row for: ${sql}`);
    return value;
  }

  optionalValue<Value>(schema: z.ZodType<Value>, sql: string, parameters: SqlParameters = {}): Value | undefined {
    return this.values(schema, sql, parameters)[0];
  }

  /** Whether the query finds any row. */
  exists(sql: string, parameters: SqlParameters = {}): boolean {
    return this.uncheckedRows(sql, parameters).length > 0;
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
  withLongLockWait<T>(work: () => T): T {
    const before = this.waitsLong;
    this.waitsLong = true;
    this.applyLockWait();
    try {
      return work();
    } finally {
      this.waitsLong = before;
      this.applyLockWait();
    }
  }

  /** Copies all that has been committed into an empty file. Its own connection lets it do so during a transaction. */
  copyTo(file: string): void {
    const reader = new Sqlite(this.path, { timeout: LONG_WAIT_MS });
    try {
      reader.exec(`VACUUM INTO ${sqlLiteral(file)}`);
    } catch (error) {
      throw classifyError(error, dirname(file));
    } finally {
      reader.close();
    }
  }

  /** The last process to close the database leaves it as one whole file, and the file's header then says so. */
  close(): void {
    if (!this.connection.open) return;
    try {
      // Leaving WAL mode deletes the log by its name, which may by now be another database's.
      const saveLog = this.isInPlace() ? "PRAGMA journal_mode = DELETE" : "PRAGMA wal_checkpoint";
      const logWasOpened = this.inodes.size > 0;
      if (logWasOpened) this.connection.exec(`PRAGMA busy_timeout = 0; ${saveLog}`);
    } catch {
      // Another process has it open, or the disk is full. The log stays, and the next to open the database reads it.
    }
    this.statements.clear();
    this.connection.close();
  }

  /** Once a write has found it locked, the next ones do not wait at all, or their waits would add up to a standstill. */
  private lockWaitMs(): number {
    if (this.waitsLong) return LONG_WAIT_MS;
    return this.foundLocked ? 0 : SHORT_WAIT_MS;
  }

  private applyLockWait(): void {
    this.exec(`PRAGMA busy_timeout = ${this.lockWaitMs()}`);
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
      if (this.foundLocked !== wasLocked) this.applyLockWait();
    }
  }

  private uncheckedRows(sql: string, parameters: SqlParameters): DriverRow[] {
    const read = (): DriverRow[] =>
      this.withStatement(sql, parameters, (statement, values) => statement.all(values) as DriverRow[]);
    return RETURNS_WRITTEN_ROWS.test(sql) ? this.transaction(read) : read();
  }

  private prepare(sql: string): PreparedStatement {
    let prepared = this.statements.get(sql);
    if (!prepared) {
      prepared = { parameterNames: parameterNamesIn(sql), statement: this.connection.prepare(sql) };
      this.statements.set(sql, prepared);
    }
    return prepared;
  }

  private withStatement<T>(
    sql: string,
    parameters: SqlParameters,
    use: (statement: Statement, values: DriverParameters) => T,
  ): T {
    this.finishStuckRead();
    try {
      const { statement, parameterNames } = this.prepare(sql);
      return use(statement, toDriverParameters(sql, parameterNames, parameters));
    } catch (error) {
      const classified = classifyError(error, dirname(this.path));
      if (isFault(classified, "locked") && !this.writing) {
        this.stuckRead = () => this.withStatement(sql, parameters, use);
      }
      throw classified;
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

  private checkFormat(newest: number): void {
    const isEmpty = this.value(z.int(), "SELECT count(*) FROM sqlite_schema") === 0;
    const isOurs = this.value(z.int(), "PRAGMA application_id") === APPLICATION_ID;
    if (!isEmpty && !isOurs) throw new Error("it is not Hotpath's");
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

/** Opens a data folder's database. If that fails, the error's message is a sentence for the operator. */
export function openDatabase(folder: string, options?: { upgrade?: boolean }): Database {
  const path = databaseIn(folder);
  try {
    return new Database(path, MIGRATIONS, options);
  } catch (error) {
    throw new Error(`Cannot open the database ${path}: ${messageOf(error)}.`, { cause: error });
  }
}
