// Stores who is in each class, and in what role.
// A member's roster entry, in the column `listed`, is how the gradebook names them. It may differ from their account.
import * as z from "zod";
import { Membership, Role } from "../../protocol/accounts";
import { type ClassMember, Person } from "../../protocol/teaching";
import { accountById, emailKey } from "../accounts/accounts";
import { issueOneTimeLink } from "../accounts/oneTimeLinks";
import { jsonColumn } from "../database/columns";
import type { Database } from "../database/database";
import { notFound, Refusal } from "../refusal";
import { compareNames, EMPTY_PERSON, personJson } from "./persons";

const MemberRow = z.object({
  id: z.int(),
  name: z.string(),
  email: z.string(),
  role: Role,
  listed: jsonColumn(Person).nullable(),
});

const ClassName = z.object({ id: z.int(), name: z.string() });

/** Joining again never lowers a role, or loses a roster entry. */
export function addMember(db: Database, classId: number, account: number, role: Role, rosterEntry?: Person): void {
  const listed = rosterEntry ? personJson(rosterEntry) : null;
  db.transaction(() => {
    db.run(
      `INSERT INTO members (class, account, role, listed) VALUES (:classId, :account, :role, :listed)
       ON CONFLICT DO UPDATE SET
         role = iif(excluded.role = 'instructor', 'instructor', role),
         listed = coalesce(excluded.listed, listed)`,
      { classId, account, role, listed },
    );
    db.run("DELETE FROM removals WHERE class = :classId AND account = :account", { classId, account });
  });
}

export function roleIn(db: Database, classId: number, account: number): Role | undefined {
  const sql = "SELECT role FROM members WHERE class = :classId AND account = :account";
  return db.optionalValue(Role, sql, { classId, account });
}

export function teaches(db: Database, instructor: number, student: number): boolean {
  return db.exists(
    `SELECT 1 FROM members i JOIN members s USING (class)
     WHERE i.account = :instructor AND i.role = 'instructor' AND s.account = :student AND s.role = 'student'`,
    { instructor, student },
  );
}

export function classesOf(db: Database, account: number): Membership[] {
  const sql = "SELECT id, name, role FROM members JOIN classes ON id = class WHERE account = :account ORDER BY id";
  return db.rows(Membership, sql, { account });
}

/** The classes that would have no instructor without this account. */
export function classesTaughtOnlyBy(db: Database, account: number): z.infer<typeof ClassName>[] {
  return db.rows(
    ClassName,
    `SELECT id, name FROM members JOIN classes ON id = class WHERE role = 'instructor'
     GROUP BY id HAVING count(*) = 1 AND min(account) = :account`,
    { account },
  );
}

/** The roster's name and email come before the account's own, as they are what a gradebook is matched by. */
function toMember({ id, role, name, email, listed }: z.infer<typeof MemberRow>): ClassMember {
  const entry = listed ?? EMPTY_PERSON;
  return { ...entry, id, role, name: entry.name || name, email: entry.email || email, accountEmail: email };
}

function readMembers(db: Database, table: "members" | "removals", classId: number): ClassMember[] {
  const sql = `SELECT id, name, email, m.role, listed FROM ${table} m JOIN accounts ON id = account WHERE class = :classId`;
  const members = db.rows(MemberRow, sql, { classId }).map(toMember);
  return members.sort((a, b) => compareNames(a.name, b.name) || a.id - b.id);
}

/** Sorted by name. */
export function membersOf(db: Database, classId: number): ClassMember[] {
  return readMembers(db, "members", classId);
}

/** Sorted by name, each as they were when they were removed. */
export function removedMembersOf(db: Database, classId: number): ClassMember[] {
  return readMembers(db, "removals", classId);
}

export function currentAndRemovedMembersOf(db: Database, classId: number): ClassMember[] {
  return [...membersOf(db, classId), ...removedMembersOf(db, classId)];
}

export function findByAccount(members: ClassMember[], account: number): ClassMember | undefined {
  return members.find(({ id }) => id === account);
}

export function findByGradebookEmail(members: ClassMember[], email: string): ClassMember | undefined {
  const key = emailKey(email);
  return members.find((member) => emailKey(member.email) === key);
}

/** Returns the token of a link with which a student of the class chooses a new password. */
export function issueStudentResetLink(db: Database, classId: number, account: number): string {
  if (!roleIn(db, classId, account)) throw notFound("member");
  if (accountById(db, account)?.role !== "student") {
    throw new Refusal(
      403,
      "Only the server's operator can reset an instructor's password: hotpath reset-password EMAIL.",
    );
  }
  return issueOneTimeLink(db, { purpose: "reset", account });
}
