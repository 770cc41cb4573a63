import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Database } from "@runner/course/database/database";
import { MIGRATIONS } from "@runner/course/database/migrations";
import Sqlite from "libsql";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { scratch } from "../scratch";

function withClass() {
  const path = join(scratch(), "hotpath.db");
  const db = new Database(path);
  db.run("INSERT INTO classes (name, code) VALUES (:name, 'C')", { name: "Kept\0whole" });
  db.close();
  return path;
}

test("a migration runs once and keeps the data, after which an older version refuses the file", () => {
  const path = withClass();
  const later = [...MIGRATIONS, "ALTER TABLE classes ADD term TEXT DEFAULT 'autumn'"];
  new Database(path, later).close();
  const db = new Database(path, later);
  expect([db.version, db.row(z.unknown(), "SELECT name, term FROM classes")]).toEqual([
    later.length,
    { name: "Kept\uFFFDwhole", term: "autumn" },
  ]);
  expect(() => new Database(path)).toThrow(/a later Hotpath made it/);
});

test("a migration that fails changes nothing", () => {
  const path = withClass();
  expect(() => new Database(path, [...MIGRATIONS, "DELETE FROM classes", "NOT SQL"])).toThrow(/syntax error/);
  const db = new Database(path);
  expect([db.version, db.value(z.int(), "SELECT count(*) FROM classes")]).toEqual([MIGRATIONS.length, 1]);
});

test("another program's database is left alone", () => {
  const path = join(scratch(), "other.db");
  new Sqlite(path).exec("CREATE TABLE theirs (x)");
  expect(() => new Database(path)).toThrow(/not Hotpath's/);
});

const ADD = "INSERT INTO classes (name, code) VALUES (:code, :code)";
const faultOf = (work) => {
  try {
    work();
  } catch (error) {
    return error.fault ?? error.code ?? error.message;
  }
  return "nothing was thrown";
};
/** What another connection sees, which is only what has been committed. */
const committed = (path) =>
  new Sqlite(path)
    .prepare("SELECT code FROM classes ORDER BY id")
    .all()
    .map(({ code }) => code);

/** Each causes a fault for a write of the class "bad", and returns how to end it. */
const FAULTS = {
  locked(db) {
    const other = new Sqlite(db.path);
    other.exec("BEGIN IMMEDIATE");
    return () => other.exec("ROLLBACK");
  },
  "disk-full"(db) {
    db.exec("CREATE TABLE ballast (x)");
    db.exec("CREATE TRIGGER grow AFTER INSERT ON classes BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END");
    db.exec("PRAGMA max_page_count = 1");
    return () => db.exec("PRAGMA max_page_count = 99999");
  },
  unwritable(db) {
    db.exec("PRAGMA query_only = ON");
    return () => db.exec("PRAGMA query_only = OFF");
  },
  SQLITE_CONSTRAINT_TRIGGER(db) {
    db.exec("CREATE TRIGGER no AFTER INSERT ON classes BEGIN SELECT RAISE(FAIL, 'no'); END");
    return () => db.exec("DROP TRIGGER no");
  },
  // This one is found only by the commit.
  SQLITE_CONSTRAINT_FOREIGNKEY(db) {
    db.exec("CREATE TABLE orphans (class REFERENCES classes DEFERRABLE INITIALLY DEFERRED)");
    db.exec("CREATE TRIGGER orphan AFTER INSERT ON classes BEGIN INSERT INTO orphans VALUES (-1); END");
    return () => db.exec("DROP TRIGGER orphan");
  },
};
const WRITES = {
  "a statement": (db) => db.run(ADD, { code: "bad" }),
  "a statement that returns rows": (db) => db.value(z.int(), `${ADD} RETURNING id`, { code: "bad" }),
  "a transaction": (db) => db.transaction(() => db.run(ADD, { code: "bad" })),
};

describe.each(Object.keys(FAULTS))("after the fault %s", (fault) => {
  test.each(Object.keys(WRITES))("in %s, that write is not stored and the next ones are", (write) => {
    const db = new Database(withClass());
    const end = FAULTS[fault](db);
    expect(faultOf(() => WRITES[write](db))).toBe(fault);
    expect(db.value(z.int(), "SELECT count(*) FROM classes")).toBe(1);
    end();
    db.run("INSERT INTO classes (code, name) VALUES ('next', '')");
    db.transaction(() => db.run(ADD, { code: "last" }));
    expect(committed(db.path)).toEqual(["C", "next", "last"]);
    db.close();
  });
});

test("while it stays locked, only the first write waits", () => {
  const db = new Database(withClass());
  const wait = () => db.value(z.int(), "PRAGMA busy_timeout");
  const usual = wait();
  const end = FAULTS.locked(db);
  faultOf(() => db.run(ADD, { code: "bad" }));
  expect([usual, wait()]).toEqual([100, 0]);
  end();
  db.run(ADD, { code: "next" });
  expect(wait()).toBe(usual);
});

test("a transaction that SQLite has rolled back stores nothing more, even if its error was caught", () => {
  const db = new Database(withClass());
  const work = () => {
    db.run(ADD, { code: "first half" });
    faultOf(() => db.run("INSERT OR ROLLBACK INTO classes (name, code) VALUES ('', 'C')"));
    db.run(ADD, { code: "second half" });
  };
  expect(() => db.transaction(work)).toThrow(/rolled this transaction back/);
  expect(committed(db.path)).toEqual(["C"]);
});

test("nothing is acknowledged once the log has been deleted, and closing saves what was in it", () => {
  const db = new Database(withClass());
  db.run(ADD, { code: "before" });
  rmSync(`${db.path}-wal`);
  expect(faultOf(() => db.run(ADD, { code: "bad" }))).toBe("replaced");
  db.close();
  const copy = join(scratch({ "copy.db": readFileSync(db.path) }), "copy.db");
  expect(committed(copy)).toEqual(["C", "before"]);
});

test("nothing is acknowledged once the files have been moved, and closing leaves their successor alone", () => {
  const db = new Database(withClass());
  for (const end of ["", "-wal", "-shm"]) renameSync(db.path + end, `${db.path}.old${end}`);
  const successor = new Database(db.path);
  successor.run(ADD, { code: "new" });
  expect(faultOf(() => db.run(ADD, { code: "bad" }))).toBe("replaced");
  db.close();
  successor.run(ADD, { code: "newer" });
  expect(committed(db.path)).toEqual(["new", "newer"]);
});

test("a damaged table is named as such, and writes to the others are stored", () => {
  const path = withClass();
  const sound = new Database(path);
  const page = sound.value(z.int(), "SELECT rootpage FROM sqlite_schema WHERE name = 'restores'");
  const size = sound.value(z.int(), "PRAGMA page_size");
  sound.close();
  writeFileSync(path, readFileSync(path).fill(0xff, (page - 1) * size, page * size));
  const db = new Database(path);
  expect(faultOf(() => db.rows(z.unknown(), "SELECT * FROM restores"))).toBe("damaged");
  expect(faultOf(() => db.run("INSERT INTO restores VALUES (1)"))).toBe("damaged");
  db.run(ADD, { code: "next" });
  expect(committed(path)).toEqual(["C", "next"]);
});

test("a read that meets another process's repair of the log is refused, and leaves no stale view behind", async () => {
  const db = new Database(withClass());
  const read = () => db.rows(z.unknown(), "SELECT code FROM classes").length;
  read();
  // It takes SQLite's locks for recovery, and spoils the header of the log's index. Node cannot lock a range of bytes.
  const script = `import fcntl, sys
index = open(sys.argv[1], "r+b", 0)
fcntl.lockf(index, fcntl.LOCK_EX, 3, 120)
index.write(bytes(96))
print(flush=True)
sys.stdin.read()`;
  const repairer = spawn("python3", ["-c", script, `${db.path}-shm`]);
  await once(repairer.stdout, "data");
  const fault = faultOf(read);
  repairer.stdin.end();
  await once(repairer, "close");
  expect(fault).toBe("locked");
  db.run(ADD, { code: "next" });
  new Sqlite(db.path).exec("INSERT INTO classes (name, code) VALUES ('', 'another')");
  db.run(ADD, { code: "last" });
  expect(committed(db.path)).toEqual(["C", "next", "another", "last"]);
});

test.each([
  ["is missing", ADD, {}, /:code has no value/],
  ["is misspelt", ADD, { cdoe: "bad" }, /:code has no value/],
  ["is undefined", ADD, { code: undefined }, /:code has no value/],
  ["is not in the statement", ADD, { code: "bad", name: "" }, /no parameter :name/],
  ["is given by its position", ADD, ["bad"], /:code has no value/],
  ["is written as ?", "INSERT INTO classes (name, code) VALUES ('', ?)", ["bad"], /as :name/],
  ["is written as ?1", "INSERT INTO classes (name, code) VALUES ('', ?1)", { 1: "bad" }, /as :name/],
  ["is written with @", "INSERT INTO classes (name, code) VALUES ('', @code)", {}, /as :name/],
])("a parameter that %s is an error, and nothing is written", (_what, sql, parameters, message) => {
  const db = new Database(withClass());
  expect(() => db.run(sql, parameters)).toThrow(message);
  db.run(ADD, { code: "next" });
  expect(committed(db.path)).toEqual(["C", "next"]);
});

test("booleans and a lone null are bound, and text that looks like a parameter is not one", () => {
  const db = new Database(withClass());
  const flags = db.row(z.unknown(), "SELECT :yes AS yes, :no AS no", { yes: true, no: false });
  expect(flags).toEqual({ yes: 1, no: 0 });
  expect(db.value(z.null(), "SELECT :nothing", { nothing: null })).toBeNull();
  expect(db.value(z.string(), "SELECT 'it''s :a?' -- or :b\n /* isn't :c */ || :d", { d: "!" })).toBe("it's :a?!");
});

test("a read fails if its row does not fit the schema, or if it needs a row and has none", () => {
  const db = new Database(withClass());
  expect(() => db.rows(z.object({ cdoe: z.string() }), "SELECT code FROM classes")).toThrow(/unexpected.*cdoe/s);
  expect(() => db.value(z.int(), "SELECT code FROM classes")).toThrow(/unexpected/);
  expect(() => db.value(z.int(), "SELECT at FROM restores")).toThrow(/no row/);
  expect(() => db.row(z.object({ at: z.int() }), "SELECT at FROM restores")).toThrow(/no row/);
  expect(db.optionalValue(z.int(), "SELECT at FROM restores")).toBeUndefined();
});
