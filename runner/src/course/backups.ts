import { randomUUID } from "node:crypto";
import { chmodSync, closeSync, copyFileSync, existsSync, fsyncSync, mkdirSync, openSync } from "node:fs";
import { renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../protocol/failure";
import { Database, databaseIn, quoted } from "./database";
import { DatabaseError, isFault } from "./databaseErrors";

const COMPANIONS = ["", "-wal", "-shm"];
/** Whoever held these since the backup must not be let in as someone else. */
const NOT_RESTORED = ["sessions", "links"];

const removeDatabase = (path: string): void => COMPANIONS.forEach((end) => rmSync(path + end, { force: true }));

/** One consistent copy, whatever is being written meanwhile. The file is whole, or is not there. */
export function backUp(db: Database, file: string): void {
  if (existsSync(file)) throw new Error(`${file} exists already, and a backup never overwrites. Choose another name.`);
  const partial = `${file}.${randomUUID()}.partial`;
  try {
    const descriptor = openSync(partial, "wx", 0o600);
    try {
      db.copyTo(partial);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(partial, file);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new Error(`Could not write ${file}: ${messageOf(error)}.`, { cause: error });
  }
}

function checkSound(db: Database): void {
  const verdict = db.value("PRAGMA integrity_check(1)");
  if (verdict !== "ok") throw new DatabaseError("damaged", `it is damaged (${verdict})`);
}

/** Makes `copy` a checked and migrated copy of the backup, which is left as it is. */
function prepare(file: string, copy: string): void {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error("there is no such file");
    if (statSync(file).size === 0) throw new Error("it is empty");
    copyFileSync(file, copy);
    chmodSync(copy, 0o600);
    const db = new Database(copy);
    try {
      checkSound(db);
    } finally {
      db.close();
    }
  } catch (error) {
    throw new Error(`Cannot restore ${file}: ${messageOf(error)}. Nothing was changed.`, { cause: error });
  }
}

function replaceContents(db: Database, copy: string): void {
  const tables = db
    .all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")
    .map(({ name }) => name);
  db.exec("PRAGMA foreign_keys = OFF");
  db.exec(`ATTACH ${quoted(copy)} AS backup`);
  db.transaction(() => {
    for (const table of tables) {
      db.exec(`DELETE FROM main.${table}`);
      if (!NOT_RESTORED.includes(table)) db.exec(`INSERT INTO main.${table} SELECT * FROM backup.${table}`);
    }
    db.run("INSERT INTO main.restores VALUES (?)", Date.now());
  });
}

/** Keeps what is there now as `aside`. A database too damaged to copy is moved there whole. */
function setAside(path: string, aside: string): void {
  let db: Database | undefined;
  try {
    checkSound((db = new Database(path)));
    backUp(db, aside);
  } catch (error) {
    if (!isFault(error, "damaged")) throw error;
    for (const end of COMPANIONS.filter((each) => existsSync(path + each))) renameSync(path + end, aside + end);
  } finally {
    db?.close();
  }
}

/** In one transaction, which a running server simply sees. Returns where the data that it replaced is kept. */
export function restore(folder: string, file: string): string | undefined {
  mkdirSync(folder, { recursive: true });
  const [path, copy] = [databaseIn(folder), join(folder, `restoring-${randomUUID()}.db`)];
  try {
    prepare(file, copy);
    const stamp = new Date().toISOString().replace(/[:.]/g, "-");
    const aside = existsSync(path) ? join(folder, `before-restore-${stamp}.db`) : undefined;
    if (aside) setAside(path, aside);
    const db = new Database(path);
    try {
      db.patiently(() => replaceContents(db, copy));
    } finally {
      db.close();
    }
    return aside;
  } finally {
    removeDatabase(copy);
  }
}
