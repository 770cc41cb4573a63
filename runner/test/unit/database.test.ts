import { join } from "node:path";
import { Database } from "@runner/course/database";
import { MIGRATIONS } from "@runner/course/migrations";
import Sqlite from "libsql";
import { expect, test } from "vitest";
import { scratch } from "../scratch";

function withClass() {
  const path = join(scratch(), "hotpath.db");
  const db = new Database(path);
  db.run("INSERT INTO classes (name, code) VALUES (?, 'C')", "Kept\0whole");
  db.close();
  return path;
}

test("a migration runs once and keeps the data, after which an older version refuses the file", () => {
  const path = withClass();
  const later = [...MIGRATIONS, "ALTER TABLE classes ADD term TEXT DEFAULT 'autumn'"];
  new Database(path, later).close();
  const db = new Database(path, later);
  expect([db.version, db.get("SELECT name, term FROM classes")]).toEqual([
    later.length,
    { name: "Kept\uFFFDwhole", term: "autumn" },
  ]);
  expect(() => new Database(path)).toThrow(/a later Hotpath made it/);
});

test("a migration that fails changes nothing", () => {
  const path = withClass();
  expect(() => new Database(path, [...MIGRATIONS, "DELETE FROM classes", "NOT SQL"])).toThrow(/syntax error/);
  const db = new Database(path);
  expect([db.version, db.value("SELECT count(*) FROM classes")]).toEqual([MIGRATIONS.length, 1]);
});

test("another program's database is left alone", () => {
  const path = join(scratch(), "other.db");
  new Sqlite(path).exec("CREATE TABLE theirs (x)");
  expect(() => new Database(path)).toThrow(/not Hotpath's/);
});
