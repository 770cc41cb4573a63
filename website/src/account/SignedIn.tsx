// Renders its content for someone who is signed in, and asks anyone else to sign in.
import type { Account, Session } from "@runner/protocol/accounts";
import type { ReactNode } from "react";
import { useSession } from "../api/session";
import { SignInLink } from "./SignInLink";

export function SignedIn({ children }: { children: (account: Account, session: Session) => ReactNode }): ReactNode {
  const session = useSession();
  if (!session) return null;
  if (session.account) return children(session.account, session);
  return (
    <p>
      <SignInLink /> to use this page.
    </p>
  );
}
