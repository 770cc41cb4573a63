// Removes a member from a class, and lets them back in.
import { emailKey } from "../accounts/accounts";
import { listedAs, membersOf, removedFrom, taughtOnlyBy } from "./classes";
import type { Database } from "../database/database";
import { acceptInvitation, studentInvitation } from "./invitations";
import { orNotFound, Refusal } from "../refusal";

/** `by` is the instructor who removes them. One who leaves a class by their own choice is not kept out of it. */
export function removeMember(db: Database, classId: number, account: number, by: number): void {
  db.transaction(() => {
    const member = orNotFound(
      membersOf(db, classId).find(({ id }) => id === account),
      "member",
    );
    if (taughtOnlyBy(db, account).some(({ id }) => id === classId)) {
      throw new Refusal(409, "A class needs an instructor. Add another first, or delete the class.");
    }
    if (account !== by) {
      const sql =
        "REPLACE INTO removals SELECT class, account, role, listed FROM members WHERE class = ? AND account = ?";
      db.run(sql, classId, account);
    }
    db.run("DELETE FROM members WHERE class = ? AND account = ?", classId, account);
    // A link that they still hold, such as one to help teach, would let them straight back in.
    const sql = "DELETE FROM invitations WHERE class = ? AND emailKey IN (?, ?)";
    db.run(sql, classId, emailKey(member.email), emailKey(member.accountEmail));
  });
}

/** Gives them back their role, and their row in the gradebook. */
export function readmit(db: Database, classId: number, account: number): void {
  db.transaction(() => {
    const removed = orNotFound(
      removedFrom(db, classId).find(({ id }) => id === account),
      "removed member",
    );
    const holder = listedAs(membersOf(db, classId), removed.email);
    if (holder) {
      throw new Refusal(409, `${holder.name} is in the class as ${removed.email}. Edit or remove that member first.`);
    }
    const sql = "INSERT INTO members SELECT class, account, role, listed FROM removals WHERE class = ? AND account = ?";
    db.run(sql, classId, account);
    db.run("DELETE FROM removals WHERE class = ? AND account = ?", classId, account);
    const invitation = studentInvitation(db, classId, emailKey(removed.email));
    if (invitation && removed.role === "student") acceptInvitation(db, invitation, account);
  });
}
