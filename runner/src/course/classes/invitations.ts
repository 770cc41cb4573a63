// Stores a class's invitations. Each holds a roster entry for one person, until an account accepts it.
import * as z from "zod";
import { Role } from "../../protocol/accounts";
import { type Invitation, Person } from "../../protocol/teaching";
import { emailKey, makeInstructor, sameEmail } from "../accounts/accounts";
import { jsonColumn } from "../database/columns";
import type { Database } from "../database/database";
import { notFound, orNotFound, Refusal } from "../refusal";
import { newToken } from "../secrets";
import {
  addMember,
  currentAndRemovedMembersOf,
  findByAccount,
  findByGradebookEmail,
  membersOf,
  removedMembersOf,
} from "./members";
import { compareNames, fillGaps, personJson, takeOverEntry } from "./persons";

const SELECT_INVITATIONS = `SELECT i.id, class AS classId, name AS className, role, listed AS invitee, token
                            FROM invitations i JOIN classes c ON c.id = class`;

const StoredInvitation = z.object({
  id: z.int(),
  classId: z.int(),
  className: z.string(),
  role: Role,
  invitee: jsonColumn(Person),
  token: z.string(),
});
export type StoredInvitation = z.infer<typeof StoredInvitation>;

const RequesterRow = z.object({ invitation: z.int(), id: z.int(), name: z.string(), email: z.string() });

export function invitationByToken(db: Database, token: string): StoredInvitation | undefined {
  return db.optionalRow(StoredInvitation, `${SELECT_INVITATIONS} WHERE token = :token`, { token });
}

export function invitationById(db: Database, classId: number, id: number): StoredInvitation {
  const sql = `${SELECT_INVITATIONS} WHERE class = :classId AND i.id = :id`;
  return orNotFound(db.optionalRow(StoredInvitation, sql, { classId, id }), "invitation");
}

/** Someone on the roster may use the class code instead of their link. A co-instructor may not. */
export function studentInvitationByEmail(db: Database, classId: number, email: string): StoredInvitation | undefined {
  const sql = `${SELECT_INVITATIONS} WHERE class = :classId AND emailKey = :emailKey AND role = 'student'`;
  return db.optionalRow(StoredInvitation, sql, { classId, emailKey: emailKey(email) });
}

export function studentInvitations(db: Database, classId: number): StoredInvitation[] {
  return db.rows(StoredInvitation, `${SELECT_INVITATIONS} WHERE class = :classId AND role = 'student'`, { classId });
}

/** The accounts that have asked for an invitation, by the invitation's id. See invitationRequests.ts. */
function requestersIn(db: Database, classId: number): Map<number, Invitation["claimant"]> {
  const rows = db.rows(
    RequesterRow,
    `SELECT invitation, a.id, a.name, a.email
     FROM claims JOIN accounts a ON a.id = account JOIN invitations i ON i.id = invitation WHERE class = :classId`,
    { classId },
  );
  return new Map(rows.map(({ invitation, ...requester }) => [invitation, requester]));
}

/** All of a class's invitations as its instructor sees them, sorted by name. */
export function invitationsTo(db: Database, classId: number): Invitation[] {
  const requesters = requestersIn(db, classId);
  const rows = db.rows(StoredInvitation, `${SELECT_INVITATIONS} WHERE class = :classId`, { classId });
  const invitations = rows.map(({ id, role, token, invitee }) => ({
    id,
    role,
    token,
    name: invitee.name,
    email: invitee.email,
    claimant: requesters.get(id) ?? null,
  }));
  return invitations.sort((a, b) => compareNames(a.name || a.email, b.name || b.email));
}

/** Inviting someone again keeps their link. */
export function storeInvitation(db: Database, classId: number, invitee: Person, role: Role): void {
  db.run(
    `INSERT INTO invitations (class, emailKey, role, listed, token) VALUES (:classId, :emailKey, :role, :listed, :token)
     ON CONFLICT (class, emailKey, role) DO UPDATE SET listed = excluded.listed`,
    { classId, emailKey: emailKey(invitee.email), role, listed: personJson(invitee), token: newToken() },
  );
}

/** The roster entry for this email that no member holds: an open invitation's, or else a removed member's. */
export function vacantEntry(db: Database, classId: number, email: string): Person | undefined {
  const invitation = studentInvitationByEmail(db, classId, email);
  return invitation?.invitee ?? findByGradebookEmail(removedMembersOf(db, classId), email);
}

/** A student who is in the class gets no invitation, as it would let them in a second time. */
export function invite(db: Database, classId: number, invitee: Person, role: Role): void {
  const { email } = invitee;
  db.transaction(() => {
    const members = membersOf(db, classId);
    const member =
      findByGradebookEmail(members, email) ?? members.find(({ accountEmail }) => sameEmail(accountEmail, email));
    const isPromotion = member?.role === "student" && role === "instructor";
    if (member && !isPromotion) throw new Refusal(409, `${email} is in this class already, as ${member.name}.`);
    storeInvitation(db, classId, fillGaps(invitee, vacantEntry(db, classId, email)), role);
  });
}

/** Changes whom an invitation is for, and keeps its link. */
export function changeInvitee(db: Database, id: number, invitee: Person): void {
  const sql = "UPDATE invitations SET emailKey = :emailKey, listed = :listed WHERE id = :id";
  db.run(sql, { id, emailKey: emailKey(invitee.email), listed: personJson(invitee) });
}

export function withdrawInvitation(db: Database, classId: number, id: number): void {
  const deleted = db.run("DELETE FROM invitations WHERE class = :classId AND id = :id", { classId, id });
  if (deleted === 0) throw notFound("invitation");
}

/** A row in the gradebook belongs to one student. `account` is undefined for someone who has none yet. */
export function checkCanAccept(db: Database, invitation: StoredInvitation, account: number | undefined): void {
  const { classId, role, invitee } = invitation;
  if (role !== "student") return;
  const members = membersOf(db, classId);
  if (members.some((member) => member.id === account && member.role === "instructor")) {
    throw new Refusal(409, `This invitation is for ${invitee.email} as a student, and you teach that class.`);
  }
  const holder = findByGradebookEmail(members, invitee.email);
  if (holder && holder.id !== account) {
    throw new Refusal(409, `${invitee.email} has joined this class already. Sign in to the account that joined.`);
  }
}

/** Makes the account a member, with the invitation's roster entry. The caller has made sure that it is theirs. */
export function acceptInvitation(db: Database, invitation: StoredInvitation, account: number): void {
  const { id, classId, role, invitee } = invitation;
  checkCanAccept(db, invitation, account);
  if (role === "instructor") {
    addMember(db, classId, account, role);
    makeInstructor(db, account);
  } else {
    const previous = findByAccount(currentAndRemovedMembersOf(db, classId), account);
    addMember(db, classId, account, role, takeOverEntry(invitee, previous));
  }
  withdrawInvitation(db, classId, id);
}
