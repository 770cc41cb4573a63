// Stores a class's invitations, each of which holds a place for one person.
import type { Role } from "../../protocol/accounts";
import type { Invitation, Person } from "../../protocol/teaching";
import { emailKey } from "../accounts/accounts";
import { addMember, byName, listedAs, membersOf, removedFrom } from "./classes";
import type { Database, Value } from "../database/database";
import { makeInstructor } from "../accounts/oneTimeLinks";
import { merged, movedTo } from "./persons";
import { orNotFound, Refusal } from "../refusal";
import { newToken } from "../secrets";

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

export function studentInvitations(db: Database, classId: number): Invited[] {
  return where(db, "class = ? AND role = 'student'", classId);
}

export function invitationById(db: Database, classId: number, id: number): Invited {
  return orNotFound(where(db, "class = ? AND i.id = ?", classId, id)[0], "invitation");
}

export function invitationsTo(db: Database, classId: number): Invitation[] {
  const claims = db.all<{ invitation: number; id: number; name: string; email: string }>(
    `SELECT invitation, a.id, a.name, a.email
     FROM claims JOIN accounts a ON a.id = account JOIN invitations i ON i.id = invitation WHERE class = ?`,
    classId,
  );
  const claimants = new Map(claims.map(({ invitation, ...claimant }) => [invitation, claimant]));
  return where(db, "class = ?", classId)
    .map(({ id, role, token, listed: { name, email } }) => {
      return { id, role, token, name, email, claimant: claimants.get(id) ?? null };
    })
    .sort((a, b) => byName.compare(a.name || a.email, b.name || b.email));
}

/** Inviting someone again keeps their link. */
export function storeInvitation(db: Database, classId: number, person: Person, role: Role): void {
  db.run(
    `INSERT INTO invitations (class, emailKey, role, listed, token) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT (class, emailKey, role) DO UPDATE SET listed = excluded.listed`,
    classId,
    emailKey(person.email),
    role,
    JSON.stringify(person),
    newToken(),
  );
}

/** A student who is in the class gets no invitation, as it would let them in a second time. */
export function invite(db: Database, classId: number, given: Person, role: Role): void {
  db.transaction(() => {
    const key = emailKey(given.email);
    const members = membersOf(db, classId);
    const member = listedAs(members, given.email) ?? members.find((each) => emailKey(each.accountEmail) === key);
    if (member && (role === "student" || member.role === "instructor")) {
      throw new Refusal(409, `${given.email} is in this class already, as ${member.name}.`);
    }
    const before = studentInvitation(db, classId, key)?.listed ?? listedAs(removedFrom(db, classId), given.email);
    storeInvitation(db, classId, merged(given, before), role);
  });
}

/** Changes whom an invitation is for, and keeps its link. */
export function readdress(db: Database, id: number, person: Person): void {
  const sql = "UPDATE invitations SET emailKey = ?, listed = ? WHERE id = ?";
  db.run(sql, emailKey(person.email), JSON.stringify(person), id);
}

export function withdrawInvitation(db: Database, classId: number, id: number): void {
  orNotFound(db.run("DELETE FROM invitations WHERE class = ? AND id = ?", classId, id) || undefined, "invitation");
}

/** A place in the gradebook is one student's. `account` is undefined for someone who has none yet. */
export function checkAcceptable(db: Database, { classId, role, listed }: Invited, account: number | undefined): void {
  if (role !== "student") return;
  const members = membersOf(db, classId);
  if (members.some((member) => member.id === account && member.role === "instructor")) {
    throw new Refusal(409, `This invitation is for ${listed.email} as a student, and you teach that class.`);
  }
  const holder = listedAs(members, listed.email);
  if (holder && holder.id !== account) {
    throw new Refusal(409, `${listed.email} has joined this class already. Sign in to the account that joined.`);
  }
}

/** Gives the invitation's place to the account. The caller has made sure that it is theirs. */
export function acceptInvitation(db: Database, invitation: Invited, account: number): void {
  const { id, classId, role, listed } = invitation;
  checkAcceptable(db, invitation, account);
  if (role === "instructor") {
    addMember(db, classId, account, role);
    makeInstructor(db, account);
  } else {
    const before = [...membersOf(db, classId), ...removedFrom(db, classId)].find((each) => each.id === account);
    addMember(db, classId, account, role, movedTo(listed, before));
  }
  withdrawInvitation(db, classId, id);
}
