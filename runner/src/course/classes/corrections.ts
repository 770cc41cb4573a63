// Corrects a mistyped email or id: an instructor those in the gradebook, and anyone the email that they sign in with.
import type { Account } from "../../protocol/accounts";
import type { Correction } from "../../protocol/teaching";
import { accountByEmail, emailKey } from "../accounts/accounts";
import { addMember, classesOf, listedAs, membersOf, removedFrom } from "./classes";
import type { Database } from "../database/database";
import { studentInvitation, withdrawInvitation } from "./invitations";
import { movedTo } from "./persons";
import { orNotFound, Refusal } from "../refusal";

/** If the new email has a place on the roster that nobody holds, the member takes that place, with its ids. */
export function correctMember(db: Database, classId: number, account: number, correction: Correction): void {
  db.transaction(() => {
    const members = membersOf(db, classId);
    const member = orNotFound(
      members.find(({ id }) => id === account),
      "member",
    );
    const { email = member.email } = correction;
    if (emailKey(email) === emailKey(member.email)) {
      addMember(db, classId, account, member.role, { ...member, ...correction });
      return;
    }
    const holder = listedAs(members, email);
    if (holder) {
      throw new Refusal(
        409,
        `${holder.name} is in the class as ${email}. If both are one person, remove the account with less work first.`,
      );
    }
    const invitation = studentInvitation(db, classId, emailKey(email));
    const place = invitation?.listed ?? listedAs(removedFrom(db, classId), email);
    const listed = place ? movedTo(place, member) : member;
    addMember(db, classId, account, member.role, { ...listed, ...correction });
    if (invitation) withdrawInvitation(db, classId, invitation.id);
  });
}

/** A gradebook that has the person's email from a roster keeps that email. */
export function changeEmail(db: Database, account: Account, email: string): void {
  db.transaction(() => {
    const owner = accountByEmail(db, email);
    if (owner && owner.id !== account.id) throw new Refusal(409, "Another account has that email.");
    for (const { id, name } of owner ? [] : classesOf(db, account.id)) {
      const others = membersOf(db, id).filter((member) => member.id !== account.id);
      if (listedAs(others, email) || studentInvitation(db, id, emailKey(email))) {
        throw new Refusal(409, `${email} has a place of its own in ${name}. If it is yours, ask your instructor.`);
      }
    }
    db.run("UPDATE accounts SET email = ?, emailKey = ? WHERE id = ?", email, emailKey(email), account.id);
  });
}
