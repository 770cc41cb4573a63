// Lets someone whose account has another email ask for an invitation's place, and lets an instructor decide.
import type { Account } from "../../protocol/accounts";
import type { Database } from "../database/database";
import { deadLink } from "./joining";
import { acceptInvitation, checkAcceptable, invitationById, invitationByToken } from "./invitations";
import { orNotFound } from "../refusal";

/** The link goes on working meanwhile, so a false claim costs the invited person nothing. */
export function claimInvitation(db: Database, account: Account, token: string): void {
  db.transaction(() => {
    const invitation = invitationByToken(db, token);
    if (!invitation) throw deadLink();
    checkAcceptable(db, invitation, account.id);
    db.run("REPLACE INTO claims VALUES (?, ?)", invitation.id, account.id);
  });
}

export interface Decision {
  /** The claimant whom the instructor saw, as another may have claimed the invitation since. */
  account: number;
  granted: boolean;
}

export function decideClaim(db: Database, classId: number, id: number, { account, granted }: Decision): void {
  db.transaction(() => {
    const invitation = invitationById(db, classId, id);
    orNotFound(db.run("DELETE FROM claims WHERE invitation = ? AND account = ?", id, account) || undefined, "request");
    if (granted) acceptInvitation(db, invitation, account);
  });
}
