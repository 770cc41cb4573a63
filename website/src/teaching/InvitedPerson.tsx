// Names the person whom an invitation is for. An invitation always has an email, and may have no name.
import type { Invitation } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import styles from "./Teaching.module.css";

export function InvitedPerson({ invitation: { name, email } }: { invitation: Invitation }): ReactNode {
  return (
    <span className={styles.invited}>
      {name || email} <small>{name && email}</small>
    </span>
  );
}
