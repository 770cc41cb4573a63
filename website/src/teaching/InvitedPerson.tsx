// Names the person whom an invitation is for. An invitation always has an email, and may have no name.
import type { Invitation } from "@runner/protocol/teaching";
import type { ReactNode } from "react";

export function InvitedPerson({ invitation: { name, email } }: { invitation: Invitation }): ReactNode {
  return (
    <>
      {name || email} <small>{name && email}</small>
    </>
  );
}
