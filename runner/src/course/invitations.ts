import type { Role } from "../protocol/accounts";
import type { Invitation, Person, RosterReport } from "../protocol/teaching";
import { emailKey } from "./accounts";
import { addMember, byName, membersOf, UNLISTED } from "./classes";
import type { Database, Value } from "./database";
import { found, Refusal } from "./refusal";
import type { Roster } from "./roster";
import { newToken } from "./secrets";

export interface Invited {
  id: number;
  classId: number;
  className: string;
  role: Role;
  listed: Person;
  token: string;
}

function where(db: Database, condition: string, ...values: Value[]): Invited[] {
  const sql = `SELECT i.id, class AS classId, name AS className, role, listed, token
               FROM invitations i JOIN classes c ON c.id = class WHERE ${condition}`;
  return db
    .all<Omit<Invited, "listed"> & { listed: string }>(sql, ...values)
    .map((row) => ({ ...row, listed: JSON.parse(row.listed) as Person }));
}

export const invitationByToken = (db: Database, token: string): Invited | undefined => where(db, "token = ?", token)[0];

/** Someone on the roster may use the class code instead of their link. A co-instructor may not. */
export function studentInvitation(db: Database, classId: number, key: string): Invited | undefined {
  return where(db, "class = ? AND emailKey = ? AND role = 'student'", classId, key)[0];
}

export function invitationsTo(db: Database, classId: number): Invitation[] {
  return where(db, "class = ?", classId)
    .map(({ id, role, token, listed: { name, email } }) => ({ id, role, token, name, email }))
    .sort((a, b) => byName.compare(a.name || a.email, b.name || b.email));
}

/** A list with fewer columns than the last one must not cost a gradebook its ids. */
function merged(person: Person, before: Person | undefined): Person {
  const fields = (Object.keys(UNLISTED) as (keyof Person)[]).map((field) => [
    field,
    person[field] || (before?.[field] ?? ""),
  ]);
  return Object.fromEntries(fields) as Person;
}

/** Inviting someone again keeps their link. */
export function invite(db: Database, classId: number, given: Person, role: Role): void {
  const person = merged(given, studentInvitation(db, classId, emailKey(given.email))?.listed);
  db.run(
    `INSERT INTO invitations (class, emailKey, role, listed, token) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT (class, emailKey, role) DO UPDATE SET listed = excluded.listed`,
    ...[classId, emailKey(person.email), role, JSON.stringify(person), newToken()],
  );
}

export function withdrawInvitation(db: Database, classId: number, id: number): void {
  found(db.run("DELETE FROM invitations WHERE class = ? AND id = ?", classId, id) || undefined, "invitation");
}

export function acceptInvitation(db: Database, { id, classId, role, listed }: Invited, account: number): void {
  const sql = "SELECT role, listed FROM members WHERE class = ? AND account = ?";
  const member = db.get<{ role: Role; listed: string | null }>(sql, classId, account);
  const before = member?.listed ? (JSON.parse(member.listed) as Person) : undefined;
  if (
    role === "student" &&
    (member?.role === "instructor" || emailKey(before?.email ?? listed.email) !== emailKey(listed.email))
  ) {
    throw new Refusal(
      409,
      `This invitation is for ${listed.email}, and you are in that class already. Use another account.`,
    );
  }
  addMember(db, classId, account, role, role === "student" ? merged(listed, before) : undefined);
  withdrawInvitation(db, classId, id);
}

/** Invites a roster's newcomers and updates the rest. It removes nobody. Without `apply`, it only says what it would do. */
export function enrol(db: Database, classId: number, roster: Roster, apply: boolean): RosterReport {
  return db.transaction(() => {
    const members = new Map(membersOf(db, classId).map((member) => [emailKey(member.email), member]));
    const rows = roster.rows.map(({ line, ...person }): RosterReport["rows"][number] => {
      const member = members.get(emailKey(person.email));
      const invited = studentInvitation(db, classId, emailKey(person.email));
      if (apply && member) addMember(db, classId, member.id, member.role, merged(person, member));
      else if (apply) invite(db, classId, person, "student");
      return { ...person, line, state: member ? "member" : invited ? "invited" : "new" };
    });
    return { ...roster, rows };
  });
}
