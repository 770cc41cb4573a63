// Stores classes and their settings.
import * as z from "zod";
import type { ClassSettings } from "../../protocol/teaching";
import { BooleanColumn } from "../database/columns";
import type { Database } from "../database/database";
import { orNotFound } from "../refusal";
import { newClassCode, normaliseClassCode } from "../secrets";
import { addMember } from "./members";

const COLUMNS = "id, name, code, joinable, countLate, countAfterSolution";

const ClassRow = z.object({
  id: z.int(),
  name: z.string(),
  code: z.string(),
  joinable: BooleanColumn,
  countLate: BooleanColumn,
  countAfterSolution: BooleanColumn,
});
export type ClassRow = z.infer<typeof ClassRow>;

/** Returns the new class's id. */
export function createClass(db: Database, name: string, instructor: number): number {
  return db.transaction(() => {
    const sql = "INSERT INTO classes (name, code) VALUES (:name, :code) RETURNING id";
    const id = db.value(z.int(), sql, { name, code: newClassCode() });
    addMember(db, id, instructor, "instructor");
    return id;
  });
}

export function classById(db: Database, id: number): ClassRow {
  return orNotFound(db.optionalRow(ClassRow, `SELECT ${COLUMNS} FROM classes WHERE id = :id`, { id }), "class");
}

export function classByCode(db: Database, typedCode: string): ClassRow | undefined {
  const code = normaliseClassCode(typedCode);
  return db.optionalRow(ClassRow, `SELECT ${COLUMNS} FROM classes WHERE code = :code`, { code });
}

/** A setting that is left out stays as it is. */
export function changeClass(db: Database, id: number, settings: Partial<ClassSettings>): void {
  const { name = null, joinable = null, countLate = null, countAfterSolution = null } = settings;
  db.run(
    `UPDATE classes SET
       name = coalesce(:name, name),
       joinable = coalesce(:joinable, joinable),
       countLate = coalesce(:countLate, countLate),
       countAfterSolution = coalesce(:countAfterSolution, countAfterSolution)
     WHERE id = :id`,
    { id, name, joinable, countLate, countAfterSolution },
  );
}

export function replaceClassCode(db: Database, id: number): void {
  db.run("UPDATE classes SET code = :code WHERE id = :id", { id, code: newClassCode() });
}

/** Its students keep their accounts and their work. */
export function deleteClass(db: Database, id: number): void {
  db.run("DELETE FROM classes WHERE id = :id", { id });
}
