import type { Account, Entry, LinkInfo, Registration } from "../protocol/accounts";
import { accountById, createAccount, emailKey, hashPassword, setPassword } from "./accounts";
import { addMember } from "./classes";
import type { Database } from "./database";
import { acceptInvitation, invitationByToken, type Invited, studentInvitation } from "./invitations";
import { findLink, spendLink } from "./links";
import { Refusal } from "./refusal";
import { tidyCode } from "./secrets";

const deadLink = (): Refusal =>
  new Refusal(404, "This link has been used, withdrawn or replaced, or has expired. Ask for a new one.");

export function inspectLink(db: Database, token: string): LinkInfo {
  const invitation = invitationByToken(db, token);
  if (invitation) {
    const { listed, className, role } = invitation;
    return { purpose: "invitation", name: listed.name, email: listed.email, invitedTo: { name: className, role } };
  }
  const link = findLink(db, token);
  if (!link) throw deadLink();
  const { name = "", email = "" } = (link.account !== null && accountById(db, link.account)) || {};
  return { purpose: link.purpose, name, email, invitedTo: null };
}

type Door = { classId: number } | { invitation: Invited } | { instructorToken: string };

function doorFor(db: Database, entry: Entry): Door {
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

/** Lets an account in by a class code, an invitation or an instructor's link. */
export function enter(db: Database, account: Account, entry: Entry): void {
  db.transaction(() => {
    const door = doorFor(db, entry);
    const invitation =
      "classId" in door
        ? studentInvitation(db, door.classId, emailKey(account.email))
        : "invitation" in door && door.invitation;
    if (invitation) acceptInvitation(db, invitation, account.id);
    else if ("classId" in door) addMember(db, door.classId, account.id, "student");
    if ("instructorToken" in door) spendLink(db, door.instructorToken);
    if ("instructorToken" in door || (invitation && invitation.role === "instructor")) {
      db.run("UPDATE accounts SET role = 'instructor' WHERE id = ?", account.id);
      // A link that was made for them as a student would now open an instructor's account.
      db.run("DELETE FROM links WHERE account = ?", account.id);
    }
  });
}

export async function register(db: Database, { entry, password, ...person }: Registration): Promise<Account> {
  doorFor(db, entry);
  const passwordHash = await hashPassword(password);
  return db.transaction(() => {
    const account = createAccount(db, person, "student", passwordHash);
    enter(db, account, entry);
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
