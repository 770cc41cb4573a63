import { closeSync, mkdirSync, openSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import Sqlite from "libsql";
import { MIGRATIONS } from "./migrations";

/** "HotP", in the file's header. */
export const APPLICATION_ID = 0x486f7450;
/** Long enough for a restore, which another process does in one transaction. */
const BUSY_MS = 20_000;

export type Value = string | number | boolean | null;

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

/** A write has reached the disk when its call returns. */
export class Database {
  private readonly connection: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement<unknown[]>>();

  /** Makes the file if there is none, and brings it up to date. */
  constructor(
    readonly path: string,
    migrations = MIGRATIONS,
  ) {
    mkdirSync(dirname(path), { recursive: true });
    try {
      closeSync(openSync(path, "wx", 0o600));
    } catch (error) {
      // Only a new file is opened here: closing one that is in use would drop this process's locks on it.
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
    this.connection = new Sqlite(path, { timeout: BUSY_MS });
    try {
      this.checkKind(migrations.length);
      this.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
      this.exec("PRAGMA secure_delete = ON");
      if (this.version < migrations.length) this.migrate(migrations);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get version(): number {
    return this.value<number>("PRAGMA user_version") ?? 0;
  }

  exec(script: string): void {
    this.connection.exec(script);
  }

  /** Returns how many rows it changed. */
  run(sql: string, ...values: Value[]): number {
    return this.prepared(sql).run(values.map(bindable)).changes;
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.prepared(sql).all(values.map(bindable)) as Row[];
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
    if (this.connection.inTransaction) return work();
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      // A full disk has rolled it back already.
      if (this.connection.inTransaction) this.exec("ROLLBACK");
      throw error;
    }
  }

  close(): void {
    this.statements.clear();
    this.connection.close();
  }

  private prepared(sql: string): Sqlite.Statement<unknown[]> {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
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
export function openDatabase(folder: string): Database {
  const path = databaseIn(folder);
  try {
    return new Database(path);
  } catch (error) {
    throw new Error(`Cannot open the database ${path}: ${(error as Error).message}.`, { cause: error });
  }
}
