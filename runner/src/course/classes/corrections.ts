// Corrects a mistyped email or id. An instructor corrects the gradebook's, and anyone the email that they sign in with.
import type { Account } from "../../protocol/accounts";
import type { Correction } from "../../protocol/teaching";
import { accountByEmail, emailKey, sameEmail } from "../accounts/accounts";
import type { Database } from "../database/database";
import { orNotFound, Refusal } from "../refusal";
import { studentInvitationByEmail, vacantEntry, withdrawInvitation } from "./invitations";
import { addMember, classesOf, findByAccount, findByGradebookEmail, membersOf } from "./members";
import { takeOverEntry } from "./persons";

/** If the new email has a roster entry that nobody holds, the member takes over that entry, with its ids. */
export function correctMember(db: Database, classId: number, account: number, correction: Correction): void {
  db.transaction(() => {
    const members = membersOf(db, classId);
    const member = orNotFound(findByAccount(members, account), "member");
    const email = correction.email ?? member.email;
    if (sameEmail(email, member.email)) {
      addMember(db, classId, account, member.role, { ...member, ...correction });
      return;
    }

    const holder = findByGradebookEmail(members, email);
    if (holder) {
      throw new Refusal(
        409,
        `${holder.name} is in the class as ${email}. If both are one person, remove the account with less work first.`,
      );
    }
    const vacant = vacantEntry(db, classId, email);
    const entry = vacant ? takeOverEntry(vacant, member) : member;
    addMember(db, classId, account, member.role, { ...entry, ...correction });
    const invitation = studentInvitationByEmail(db, classId, email);
    if (invitation) withdrawInvitation(db, classId, invitation.id);
  });
}

function checkUnusedInClassesOf(db: Database, account: number, email: string): void {
  for (const { id: classId, name } of classesOf(db, account)) {
    const classmates = membersOf(db, classId).filter((member) => member.id !== account);
    if (findByGradebookEmail(classmates, email) || studentInvitationByEmail(db, classId, email)) {
      throw new Refusal(409, `${email} has a place of its own in ${name}. If it is yours, ask your instructor.`);
    }
  }
}

/** A gradebook that has the person's email from a roster keeps that email. */
export function changeEmail(db: Database, account: Account, email: string): void {
  db.transaction(() => {
    const owner = accountByEmail(db, email);
    if (owner && owner.id !== account.id) throw new Refusal(409, "Another account has that email.");
    if (!owner) checkUnusedInClassesOf(db, account.id, email);
    const sql = "UPDATE accounts SET email = :email, emailKey = :emailKey WHERE id = :id";
    db.run(sql, { id: account.id, email, emailKey: emailKey(email) });
  });
}
