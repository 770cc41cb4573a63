// Matches a roster's rows to the people whom a class knows, and brings the class up to date with them.
import type { Person, RosterReport } from "../../protocol/teaching";
import { emailKey } from "../accounts/accounts";
import { addMember, type Member, membersOf, removedFrom } from "../classes/classes";
import type { Database } from "../database/database";
import { readdress, storeInvitation, studentInvitations } from "../classes/invitations";
import { idsConflict, merged, sameName } from "../classes/persons";
import type { Roster } from "./people";

type Known = { state: "member" | "removed"; person: Member } | { state: "invited"; person: Person; invitation: number };

/** Of two with one email, the earlier is the one that a row means. */
function knownTo(db: Database, classId: number): Known[] {
  return [
    ...membersOf(db, classId).map((person): Known => ({ state: "member", person })),
    ...studentInvitations(db, classId).map(({ id, listed }): Known => {
      return { state: "invited", person: listed, invitation: id };
    }),
    ...removedFrom(db, classId).map((person): Known => ({ state: "removed", person })),
  ];
}

/** Finds the first of `known` that has a key. Nobody has the empty key. */
function indexBy(known: Known[], keyOf: (each: Known) => string): (key: string) => Known | undefined {
  const index = new Map(known.toReversed().map((each) => [keyOf(each), each]));
  return (key) => (key === "" ? undefined : index.get(key));
}

/**
 * Who each row is. A row with an unknown email can be someone whose email has left the list: the one who signs in with
 * the new email, or else the one with the same id and name. An id alone is not enough, as it may only number the rows.
 */
function match(rows: Person[], known: Known[]): (Known | undefined)[] {
  const emails = new Set(rows.map(({ email }) => emailKey(email)));
  const byEmail = indexBy(known, ({ person }) => emailKey(person.email));
  const missing = known.filter(({ person }) => !emails.has(emailKey(person.email)));
  const byAccount = indexBy(missing, (each) => (each.state === "invited" ? "" : emailKey(each.person.accountEmail)));
  const byNumber = indexBy(missing, ({ person }) => person.number);
  const byCanvasId = indexBy(missing, ({ person }) => person.lmsId);
  const taken = new Set<Known>();

  return rows.map((row) => {
    const listed = byEmail(emailKey(row.email));
    if (listed) return listed;
    const namesakes = [byNumber(row.number), byCanvasId(row.lmsId)].filter(
      (each) => each && sameName(each.person, row),
    );
    const corrected = [byAccount(emailKey(row.email)), ...namesakes].find(
      (each) => each && !taken.has(each) && !idsConflict(each.person, row),
    );
    if (corrected) taken.add(corrected);
    return corrected;
  });
}

function store(db: Database, classId: number, row: Person, known: Known | undefined): void {
  const listed = merged(row, known?.person);
  if (!known) {
    storeInvitation(db, classId, listed, "student");
  } else if (known.state === "invited") {
    readdress(db, known.invitation, listed);
  } else if (known.state === "member") {
    addMember(db, classId, known.person.id, known.person.role, listed);
  } else {
    const sql = "UPDATE removals SET listed = ? WHERE class = ? AND account = ?";
    db.run(sql, JSON.stringify(listed), classId, known.person.id);
  }
}

/**
 * Invites a roster's newcomers and updates the rest. It removes nobody, and lets nobody back in who was removed.
 * Without `apply`, it only says what it would do.
 */
export function enrol(db: Database, classId: number, roster: Roster, apply: boolean): RosterReport {
  return db.transaction(() => {
    const matches = match(roster.rows, knownTo(db, classId));
    const rows = roster.rows.map((row, at): RosterReport["rows"][number] => {
      const known = matches[at];
      if (apply) store(db, classId, row, known);
      if (!known) return { ...row, state: "new" };
      if (emailKey(known.person.email) === emailKey(row.email)) return { ...row, state: known.state };
      return { ...row, state: known.state, formerEmail: known.person.email };
    });
    return { ...roster, rows };
  });
}
