// Removes a member from a class, and lets them back in.
import type { Person } from "../../protocol/teaching";
import { emailKey } from "../accounts/accounts";
import type { Database } from "../database/database";
import { orNotFound, Refusal } from "../refusal";
import { acceptInvitation, studentInvitationByEmail } from "./invitations";
import { classesTaughtOnlyBy, findByAccount, findByGradebookEmail, membersOf, removedMembersOf } from "./members";
import { personJson } from "./persons";

/** The class code does not let a removed member in again, unless they removed themselves. */
export function removeMember(db: Database, classId: number, account: number, removedBy: number): void {
  db.transaction(() => {
    const member = orNotFound(findByAccount(membersOf(db, classId), account), "member");
    if (classesTaughtOnlyBy(db, account).some(({ id }) => id === classId)) {
      throw new Refusal(409, "A class needs an instructor. Add another first, or delete the class.");
    }
    if (account !== removedBy) {
      db.run(
        `REPLACE INTO removals (class, account, role, listed)
         SELECT class, account, role, listed FROM members WHERE class = :classId AND account = :account`,
        { classId, account },
      );
    }
    db.run("DELETE FROM members WHERE class = :classId AND account = :account", { classId, account });
    // An invitation that they still hold, such as one to help teach, would let them straight back in.
    db.run("DELETE FROM invitations WHERE class = :classId AND emailKey IN (:gradebookEmail, :accountEmail)", {
      classId,
      gradebookEmail: emailKey(member.email),
      accountEmail: emailKey(member.accountEmail),
    });
  });
}

/** Changes the roster entry that a removed member would come back with. */
export function updateRemovedMember(db: Database, classId: number, account: number, rosterEntry: Person): void {
  const sql = "UPDATE removals SET listed = :listed WHERE class = :classId AND account = :account";
  db.run(sql, { classId, account, listed: personJson(rosterEntry) });
}

/** Gives a removed member back their role, and their row in the gradebook. */
export function readmit(db: Database, classId: number, account: number): void {
  db.transaction(() => {
    const removed = orNotFound(findByAccount(removedMembersOf(db, classId), account), "removed member");
    const holder = findByGradebookEmail(membersOf(db, classId), removed.email);
    if (holder) {
      throw new Refusal(409, `${holder.name} is in the class as ${removed.email}. Edit or remove that member first.`);
    }
    db.run(
      `INSERT INTO members (class, account, role, listed)
       SELECT class, account, role, listed FROM removals WHERE class = :classId AND account = :account`,
      { classId, account },
    );
    db.run("DELETE FROM removals WHERE class = :classId AND account = :account", { classId, account });
    const invitation = studentInvitationByEmail(db, classId, removed.email);
    if (invitation && removed.role === "student") acceptInvitation(db, invitation, account);
  });
}
