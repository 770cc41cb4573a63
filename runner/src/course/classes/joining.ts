// Decides who gets into a class, and as whom, by a class code or a link.
import type { Account, CodeOrToken, LinkInfo, Registration } from "../../protocol/accounts";
import {
  accountById,
  checkEmailIsFree,
  createAccount,
  emailKey,
  hashPassword,
  setPassword,
} from "../accounts/accounts";
import { addMember, listedAs, membersOf, removedFrom, roleIn } from "./classes";
import type { Database } from "../database/database";
import { acceptInvitation, checkAcceptable, invitationByToken, type Invited, studentInvitation } from "./invitations";
import { findLink, makeInstructor, spendLink } from "../accounts/oneTimeLinks";
import { Refusal } from "../refusal";
import { tidyCode } from "../secrets";

export const deadLink = (): Refusal =>
  new Refusal(
    404,
    "This link has been used, withdrawn or replaced, or has expired. If you have used it, sign in. If not, ask for a new one.",
  );

/** Whether it is for the account's own email, or for the one under which the class has listed that account. */
function isAddressedTo(db: Database, { classId, listed }: Invited, account: Account): boolean {
  if (emailKey(listed.email) === emailKey(account.email)) return true;
  const known = [...membersOf(db, classId), ...removedFrom(db, classId)].filter(({ id }) => id === account.id);
  return listedAs(known, listed.email) !== undefined;
}

/** `reader` is whoever is signed in. */
export function inspectLink(db: Database, token: string, reader: Account | null): LinkInfo {
  const invitation = invitationByToken(db, token);
  if (invitation) {
    const { listed, className, role } = invitation;
    return {
      purpose: "invitation",
      name: listed.name,
      email: listed.email,
      invitedTo: { name: className, role },
      someoneElses: reader !== null && !isAddressedTo(db, invitation, reader),
    };
  }
  const link = findLink(db, token);
  if (!link) throw deadLink();
  const { name = "", email = "" } = (link.account !== null && accountById(db, link.account)) || {};
  return { purpose: link.purpose, name, email, invitedTo: null, someoneElses: false };
}

type Door = { classId: number } | { invitation: Invited } | { instructorToken: string };

function doorFor(db: Database, entry: CodeOrToken): Door {
  if ("token" in entry) {
    const invitation = invitationByToken(db, entry.token);
    if (invitation) return { invitation };
    if (findLink(db, entry.token)?.purpose === "instructor") return { instructorToken: entry.token };
    throw deadLink();
  }
  const sql = "SELECT id, joinable FROM classes WHERE code = ?";
  const opened = db.get<{ id: number; joinable: number }>(sql, tidyCode(entry.code));
  if (!opened)
    throw new Refusal(404, "No class has that code. Check it, or ask your instructor whether it has changed.");
  if (!opened.joinable)
    throw new Refusal(403, "That class is closed to new students. Ask your instructor to invite you.");
  return { classId: opened.id };
}

/** For someone who is not a member. `account` is undefined if they have none yet. */
function checkCodeAdmits(db: Database, classId: number, email: string, account: number | undefined): void {
  if (listedAs(membersOf(db, classId), email)) {
    throw new Refusal(
      409,
      `${email} has joined this class already, with an account under another email. Sign in to that account. ` +
        "Your instructor can tell you which email it has.",
    );
  }
  const removed = removedFrom(db, classId);
  if (removed.some(({ id }) => id === account) || listedAs(removed, email)) {
    throw new Refusal(403, "You were removed from this class, so its code does not let you in. Ask your instructor.");
  }
}

/** A link's holder may sign in with an email of their choice, but not with one that is someone else's in the class. */
function checkNotAnothers(db: Database, { classId, role, listed }: Invited, email: string): void {
  if (role !== "student" || emailKey(email) === emailKey(listed.email)) return;
  const known = [...membersOf(db, classId), ...removedFrom(db, classId)];
  if (listedAs(known, email) || studentInvitation(db, classId, emailKey(email))) {
    throw new Refusal(
      409,
      `This invitation is for ${listed.email}, and ${email} is someone else in this class. Use your own link.`,
    );
  }
}

function goThrough(db: Database, door: Door, account: Account): void {
  if ("invitation" in door) {
    acceptInvitation(db, door.invitation, account.id);
  } else if ("instructorToken" in door) {
    spendLink(db, door.instructorToken);
    makeInstructor(db, account.id);
  } else {
    const invitation = studentInvitation(db, door.classId, emailKey(account.email));
    if (invitation) acceptInvitation(db, invitation, account.id);
    else addMember(db, door.classId, account.id, "student");
  }
}

/** Lets an account that exists in, by a class code, an invitation or an instructor's link. */
export function enter(db: Database, account: Account, entry: CodeOrToken): void {
  db.transaction(() => {
    const door = doorFor(db, entry);
    if ("classId" in door) {
      if (roleIn(db, door.classId, account.id)) return;
      checkCodeAdmits(db, door.classId, account.email, account.id);
    }
    if ("invitation" in door && !isAddressedTo(db, door.invitation, account)) {
      throw new Refusal(
        409,
        `This invitation is for ${door.invitation.listed.email}, and you are signed in as ${account.email}. ` +
          "Use another account. If both emails are yours, ask your instructor to give you its place.",
      );
    }
    goThrough(db, door, account);
  });
}

/** Refuses whatever `register` would, without the cost of hashing a password. */
export function checkRegistration(db: Database, { entry, email }: Registration): Door {
  const door = doorFor(db, entry);
  checkEmailIsFree(db, email);
  if ("classId" in door) checkCodeAdmits(db, door.classId, email, undefined);
  if ("invitation" in door) {
    checkAcceptable(db, door.invitation, undefined);
    checkNotAnothers(db, door.invitation, email);
  }
  return door;
}

export async function register(db: Database, registration: Registration): Promise<Account> {
  const passwordHash = await hashPassword(registration.password);
  return db.transaction(() => {
    const door = checkRegistration(db, registration);
    const account = createAccount(db, registration, "student", passwordHash);
    goThrough(db, door, account);
    return accountById(db, account.id) as Account;
  });
}

export async function resetPassword(db: Database, token: string, password: string): Promise<Account> {
  const holder = (): Account => {
    const { account = null } = findLink(db, token) ?? {};
    if (account === null) throw deadLink();
    return accountById(db, account) as Account;
  };
  holder();
  const passwordHash = await hashPassword(password);
  return db.transaction(() => {
    const account = holder();
    setPassword(db, account.id, passwordHash);
    return account;
  });
}
