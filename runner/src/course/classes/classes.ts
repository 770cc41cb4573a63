// Stores classes and their members.
import type { Membership, Role } from "../../protocol/accounts";
import type { ClassDetails, ClassMember, ClassSettings, Person } from "../../protocol/teaching";
import { emailKey } from "../accounts/accounts";
import type { Database } from "../database/database";
import { issueOneTimeLink } from "../accounts/oneTimeLinks";
import { orNotFound, Refusal } from "../refusal";
import { newCode } from "../secrets";

export type Member = ClassMember;

export const UNLISTED: Person = { name: "", email: "", number: "", login: "", lmsId: "", section: "" };
export const byName = new Intl.Collator("en", { numeric: true });

export function createClass(db: Database, name: string, instructor: number): number {
  return db.transaction(() => {
    const id = db.value<number>(
      "INSERT INTO classes (name, code) VALUES (?, ?) RETURNING id",
      name,
      newCode(),
    ) as number;
    addMember(db, id, instructor, "instructor");
    return id;
  });
}

export function classById(db: Database, id: number): Pick<ClassDetails, "id" | "code" | keyof ClassSettings> {
  const row = orNotFound(db.get<ClassDetails>("SELECT * FROM classes WHERE id = ?", id), "class");
  return {
    ...row,
    joinable: Boolean(row.joinable),
    countLate: Boolean(row.countLate),
    countAfterSolution: Boolean(row.countAfterSolution),
  };
}

export function changeClass(db: Database, id: number, settings: Partial<ClassSettings>): void {
  const { name = null, joinable = null, countLate = null, countAfterSolution = null } = settings;
  const sql = `UPDATE classes SET name = coalesce(?, name), joinable = coalesce(?, joinable),
               countLate = coalesce(?, countLate), countAfterSolution = coalesce(?, countAfterSolution) WHERE id = ?`;
  db.run(sql, name, joinable, countLate, countAfterSolution, id);
}

export function rotateCode(db: Database, id: number): void {
  db.run("UPDATE classes SET code = ? WHERE id = ?", newCode(), id);
}

/** Its students keep their accounts and their work. */
export function deleteClass(db: Database, id: number): void {
  db.run("DELETE FROM classes WHERE id = ?", id);
}

/** Joining again never lowers a role, or loses what a roster said. */
export function addMember(db: Database, classId: number, account: number, role: Role, listed?: Person): void {
  db.transaction(() => {
    db.run(
      `INSERT INTO members VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
       SET role = iif(excluded.role = 'instructor', 'instructor', role), listed = coalesce(excluded.listed, listed)`,
      classId,
      account,
      role,
      listed ? JSON.stringify(listed, Object.keys(UNLISTED)) : null,
    );
    db.run("DELETE FROM removals WHERE class = ? AND account = ?", classId, account);
  });
}

export function roleIn(db: Database, classId: number, account: number): Role | undefined {
  return db.value("SELECT role FROM members WHERE class = ? AND account = ?", classId, account);
}

export function teaches(db: Database, instructor: number, student: number): boolean {
  const sql = `SELECT 1 FROM members i JOIN members s USING (class)
               WHERE i.account = ? AND i.role = 'instructor' AND s.account = ? AND s.role = 'student'`;
  return db.get(sql, instructor, student) !== undefined;
}

export function classesOf(db: Database, account: number): Membership[] {
  return db.all("SELECT id, name, role FROM members JOIN classes ON id = class WHERE account = ? ORDER BY id", account);
}

/** The roster's name and email come before the person's own, as they are what a gradebook is matched by. */
function peopleIn(db: Database, table: "members" | "removals", classId: number): Member[] {
  return db
    .all<{ id: number; name: string; email: string; role: Role; listed: string | null }>(
      `SELECT id, name, email, m.role, listed FROM ${table} m JOIN accounts ON id = account WHERE class = ?`,
      classId,
    )
    .map(({ id, role, name, email, listed }) => {
      const person = listed ? (JSON.parse(listed) as Person) : UNLISTED;
      return { ...person, id, role, name: person.name || name, email: person.email || email, accountEmail: email };
    })
    .sort((a, b) => byName.compare(a.name, b.name) || a.id - b.id);
}

/** By name. */
export const membersOf = (db: Database, classId: number): Member[] => peopleIn(db, "members", classId);

/** By name, each as they were when they were removed. */
export const removedFrom = (db: Database, classId: number): Member[] => peopleIn(db, "removals", classId);

/** The one whom the gradebook lists under this email. */
export function listedAs(people: Member[], email: string): Member | undefined {
  const key = emailKey(email);
  return people.find((person) => emailKey(person.email) === key);
}

/** The names of the classes that would have no instructor without this one. */
export function taughtOnlyBy(db: Database, account: number): { id: number; name: string }[] {
  return db.all(
    `SELECT id, name FROM members JOIN classes ON id = class WHERE role = 'instructor'
     GROUP BY id HAVING count(*) = 1 AND min(account) = ?`,
    account,
  );
}

/** The token of a link with which a student of the class chooses a new password. */
export function offerReset(db: Database, classId: number, account: number): string {
  orNotFound(roleIn(db, classId, account), "member");
  if (db.value("SELECT role FROM accounts WHERE id = ?", account) !== "student") {
    throw new Refusal(
      403,
      "Only the server's operator can reset an instructor's password: hotpath reset-password EMAIL.",
    );
  }
  return issueOneTimeLink(db, { purpose: "reset", account });
}
