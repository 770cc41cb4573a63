// The cell that names a member of a class, at the start of their row in a table.
import type { ClassMember } from "@runner/protocol/teaching";
import type { ReactNode } from "react";

export function MemberCell({ member, mayBeDuplicate }: { member: ClassMember; mayBeDuplicate?: boolean }): ReactNode {
  const { name, email, accountEmail } = member;
  return (
    <th scope="row">
      {name} <small>{email}</small>
      {accountEmail.toLowerCase() !== email.toLowerCase() && <small>Signs in as {accountEmail}</small>}
      {mayBeDuplicate && <small>Another student has the same name or email.</small>}
    </th>
  );
}
