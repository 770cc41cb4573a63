// Decides who may register or join a class, and as whom, given a class code or a link's token.
import type { Account, CodeOrToken, LinkInfo, Registration } from "../../protocol/accounts";
import {
  accountById,
  checkEmailIsFree,
  createAccount,
  hashPassword,
  makeInstructor,
  sameEmail,
} from "../accounts/accounts";
import { deleteOneTimeLink, findOneTimeLink, invalidLink } from "../accounts/oneTimeLinks";
import type { Database } from "../database/database";
import { orNotFound, Refusal } from "../refusal";
import { classByCode } from "./classes";
import {
  acceptInvitation,
  checkCanAccept,
  invitationByToken,
  type StoredInvitation,
  studentInvitationByEmail,
} from "./invitations";
import {
  addMember,
  currentAndRemovedMembersOf,
  findByAccount,
  findByGradebookEmail,
  membersOf,
  removedMembersOf,
  roleIn,
} from "./members";

/** What a code or a token turns out to be. */
type JoinMethod =
  | { kind: "class-code"; classId: number }
  | { kind: "invitation"; invitation: StoredInvitation }
  | { kind: "instructor-link"; token: string };

function joinMethodOf(db: Database, given: CodeOrToken): JoinMethod {
  if ("token" in given) {
    const { token } = given;
    const invitation = invitationByToken(db, token);
    if (invitation) return { kind: "invitation", invitation };
    if (findOneTimeLink(db, token)?.purpose === "instructor") return { kind: "instructor-link", token };
    throw invalidLink();
  }
  const found = classByCode(db, given.code);
  if (!found) {
    throw new Refusal(404, "No class has that code. Check it, or ask your instructor whether it has changed.");
  }
  if (!found.joinable) {
    throw new Refusal(403, "That class is closed to new students. Ask your instructor to invite you.");
  }
  return { kind: "class-code", classId: found.id };
}

/** Whether an invitation is for the account's own email, or for the email that the class's gradebook has for it. */
function isAddressedTo(db: Database, { classId, invitee }: StoredInvitation, account: Account): boolean {
  if (sameEmail(invitee.email, account.email)) return true;
  const member = findByAccount(currentAndRemovedMembersOf(db, classId), account.id);
  return member !== undefined && sameEmail(invitee.email, member.email);
}

/** Says what the token of an invitation or a one-time link is for. */
export function inspectLink(db: Database, token: string, signedIn: Account | null): LinkInfo {
  const invitation = invitationByToken(db, token);
  if (invitation) {
    const { invitee, className, role } = invitation;
    return {
      purpose: "invitation",
      name: invitee.name,
      email: invitee.email,
      invitedTo: { name: className, role },
      someoneElses: signedIn !== null && !isAddressedTo(db, invitation, signedIn),
    };
  }
  const link = findOneTimeLink(db, token);
  if (!link) throw invalidLink();
  const account = link.account === null ? undefined : accountById(db, link.account);
  return {
    purpose: link.purpose,
    name: account?.name ?? "",
    email: account?.email ?? "",
    invitedTo: null,
    someoneElses: false,
  };
}

/** For someone who is not a member. `account` is undefined if they have none yet. */
function checkMayUseCode(db: Database, classId: number, email: string, account: number | undefined): void {
  if (findByGradebookEmail(membersOf(db, classId), email)) {
    throw new Refusal(
      409,
      `${email} has joined this class already, with an account under another email. Sign in to that account. ` +
        "Your instructor can tell you which email it has.",
    );
  }
  const wasRemoved = removedMembersOf(db, classId).some(
    (member) => member.id === account || sameEmail(member.email, email),
  );
  if (wasRemoved) {
    throw new Refusal(403, "You were removed from this class, so its code does not let you in. Ask your instructor.");
  }
}

/** An invited student may register with an email of their choice, but not with a classmate's. */
function checkNotClassmatesEmail(db: Database, { classId, role, invitee }: StoredInvitation, email: string): void {
  if (role !== "student" || sameEmail(email, invitee.email)) return;
  const members = currentAndRemovedMembersOf(db, classId);
  if (findByGradebookEmail(members, email) || studentInvitationByEmail(db, classId, email)) {
    throw new Refusal(
      409,
      `This invitation is for ${invitee.email}, and ${email} is someone else in this class. Use your own link.`,
    );
  }
}

/** Gives the account whatever the code or the token grants. The caller has checked that it may have that. */
function grantAccess(db: Database, method: JoinMethod, account: Account): void {
  switch (method.kind) {
    case "invitation":
      acceptInvitation(db, method.invitation, account.id);
      return;
    case "instructor-link":
      deleteOneTimeLink(db, method.token);
      makeInstructor(db, account.id);
      return;
    case "class-code": {
      const invitation = studentInvitationByEmail(db, method.classId, account.email);
      if (invitation) acceptInvitation(db, invitation, account.id);
      else addMember(db, method.classId, account.id, "student");
    }
  }
}

/** Lets an existing account use a class code, an invitation or an instructor's link. */
export function join(db: Database, account: Account, given: CodeOrToken): void {
  db.transaction(() => {
    const method = joinMethodOf(db, given);
    if (method.kind === "class-code") {
      const isMember = roleIn(db, method.classId, account.id) !== undefined;
      if (isMember) return;
      checkMayUseCode(db, method.classId, account.email, account.id);
    }
    if (method.kind === "invitation" && !isAddressedTo(db, method.invitation, account)) {
      throw new Refusal(
        409,
        `This invitation is for ${method.invitation.invitee.email}, and you are signed in as ${account.email}. ` +
          "Use another account. If both emails are yours, ask your instructor to give you its place.",
      );
    }
    grantAccess(db, method, account);
  });
}

/** Refuses whatever `register` would, without the cost of hashing a password. */
export function checkRegistration(db: Database, { entry, email }: Registration): JoinMethod {
  const method = joinMethodOf(db, entry);
  checkEmailIsFree(db, email);
  if (method.kind === "class-code") checkMayUseCode(db, method.classId, email, undefined);
  if (method.kind === "invitation") {
    checkCanAccept(db, method.invitation, undefined);
    checkNotClassmatesEmail(db, method.invitation, email);
  }
  return method;
}

export async function register(db: Database, registration: Registration): Promise<Account> {
  const passwordHash = await hashPassword(registration.password);
  return db.transaction(() => {
    const method = checkRegistration(db, registration);
    const account = createAccount(db, registration, "student", passwordHash);
    grantAccess(db, method, account);
    // It is read again, as its role may have changed.
    return orNotFound(accountById(db, account.id), "account");
  });
}
