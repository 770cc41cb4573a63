// Lets someone ask for an invitation that was sent to another email of theirs, and lets an instructor decide.
// The database and the API call such a request a claim.
import type { Account } from "../../protocol/accounts";
import { invalidLink } from "../accounts/oneTimeLinks";
import type { Database } from "../database/database";
import { notFound } from "../refusal";
import { acceptInvitation, checkCanAccept, invitationById, invitationByToken } from "./invitations";

/** The invitation's link goes on working meanwhile, so a false request costs the invited person nothing. */
export function requestInvitation(db: Database, account: Account, token: string): void {
  db.transaction(() => {
    const invitation = invitationByToken(db, token);
    if (!invitation) throw invalidLink();
    checkCanAccept(db, invitation, account.id);
    const sql = "REPLACE INTO claims (invitation, account) VALUES (:invitation, :account)";
    db.run(sql, { invitation: invitation.id, account: account.id });
  });
}

export interface Decision {
  /** The account whose request the instructor saw. Another may have asked for the invitation since. */
  account: number;
  granted: boolean;
}

export function decideRequest(db: Database, classId: number, invitationId: number, decision: Decision): void {
  const { account, granted } = decision;
  db.transaction(() => {
    const invitation = invitationById(db, classId, invitationId);
    const sql = "DELETE FROM claims WHERE invitation = :invitationId AND account = :account";
    const deleted = db.run(sql, { invitationId, account });
    if (deleted === 0) throw notFound("request");
    if (granted) acceptInvitation(db, invitation, account);
  });
}
