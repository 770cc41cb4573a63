// Matches a roster's rows to the people whom a class knows, and brings the class up to date with them.
import type { ClassMember, Person, RosterReport } from "../../protocol/teaching";
import { emailKey, sameEmail } from "../accounts/accounts";
import { changeInvitee, storeInvitation, studentInvitations } from "../classes/invitations";
import { addMember, membersOf, removedMembersOf } from "../classes/members";
import { fillGaps, idsConflict, sameName } from "../classes/persons";
import { updateRemovedMember } from "../classes/removals";
import type { Database } from "../database/database";
import type { Roster } from "./people";

type KnownPerson =
  { state: "member" | "removed"; person: ClassMember } | { state: "invited"; person: Person; invitationId: number };

/** Of two with one email, the earlier in this list is the one that a row means. */
function peopleKnownTo(db: Database, classId: number): KnownPerson[] {
  const known: KnownPerson[] = [];
  for (const person of membersOf(db, classId)) known.push({ state: "member", person });
  for (const { id, invitee } of studentInvitations(db, classId)) {
    known.push({ state: "invited", person: invitee, invitationId: id });
  }
  for (const person of removedMembersOf(db, classId)) known.push({ state: "removed", person });
  return known;
}

/** Maps each key to the first person who has it. Nobody has the empty key. */
function indexBy(people: KnownPerson[], keyOf: (known: KnownPerson) => string): Map<string, KnownPerson> {
  const index = new Map<string, KnownPerson>();
  for (const known of people) {
    const key = keyOf(known);
    if (key !== "" && !index.has(key)) index.set(key, known);
  }
  return index;
}

function signInEmailKey(known: KnownPerson): string {
  return known.state === "invited" ? "" : emailKey(known.person.accountEmail);
}

/**
 * Who each row is. A row with an unknown email can be someone whose email has left the list: the one who signs in with
 * the new email, or else the one with the same id and name. An id alone is not enough, as it may only number the rows.
 */
function matchRows(rows: Person[], people: KnownPerson[]): (KnownPerson | undefined)[] {
  const byEmail = indexBy(people, ({ person }) => emailKey(person.email));
  const rowEmails = new Set(rows.map(({ email }) => emailKey(email)));
  const unlisted = people.filter(({ person }) => !rowEmails.has(emailKey(person.email)));
  const bySignInEmail = indexBy(unlisted, signInEmailKey);
  const byNumber = indexBy(unlisted, ({ person }) => person.number);
  const byCanvasId = indexBy(unlisted, ({ person }) => person.lmsId);
  const matched = new Set<KnownPerson>();

  const findUnderFormerEmail = (row: Person): KnownPerson | undefined => {
    const sameId = [byNumber.get(row.number), byCanvasId.get(row.lmsId)];
    const sameIdAndName = sameId.filter((known) => known && sameName(known.person, row));
    for (const candidate of [bySignInEmail.get(emailKey(row.email)), ...sameIdAndName]) {
      if (!candidate || matched.has(candidate) || idsConflict(candidate.person, row)) continue;
      matched.add(candidate);
      return candidate;
    }
    return undefined;
  };
  return rows.map((row) => byEmail.get(emailKey(row.email)) ?? findUnderFormerEmail(row));
}

function storeRow(db: Database, classId: number, row: Person, known: KnownPerson | undefined): void {
  const entry = fillGaps(row, known?.person);
  if (!known) {
    storeInvitation(db, classId, entry, "student");
  } else if (known.state === "invited") {
    changeInvitee(db, known.invitationId, entry);
  } else if (known.state === "member") {
    addMember(db, classId, known.person.id, known.person.role, entry);
  } else {
    updateRemovedMember(db, classId, known.person.id, entry);
  }
}

function reportRow(row: Roster["rows"][number], known: KnownPerson | undefined): RosterReport["rows"][number] {
  if (!known) return { ...row, state: "new" };
  if (sameEmail(known.person.email, row.email)) return { ...row, state: known.state };
  return { ...row, state: known.state, formerEmail: known.person.email };
}

/**
 * Invites a roster's newcomers and updates the rest. It removes nobody, and lets nobody back in who was removed.
 * A preview only says what it would do.
 */
export function enrol(db: Database, classId: number, roster: Roster, isPreview: boolean): RosterReport {
  return db.transaction(() => {
    const matches = matchRows(roster.rows, peopleKnownTo(db, classId));
    if (!isPreview) {
      for (const [index, row] of roster.rows.entries()) storeRow(db, classId, row, matches[index]);
    }
    return { ...roster, rows: roster.rows.map((row, index) => reportRow(row, matches[index])) };
  });
}
