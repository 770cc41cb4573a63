import Link from "@docusaurus/Link";
import type { Account, Session } from "@runner/protocol/accounts";
import type { ReactNode } from "react";
import { useSignInPath } from "./AccountLinks";
import { useSession } from "./session";

export function SignInLink({ children = "Sign in" }: { children?: ReactNode }): ReactNode {
  return (
    <Link className="inline-link" to={useSignInPath()}>
      {children}
    </Link>
  );
}

export function SignedIn({ children }: { children: (account: Account, session: Session) => ReactNode }): ReactNode {
  const session = useSession();
  if (session?.account) return children(session.account, session);
  return (
    session && (
      <p>
        <SignInLink /> to use this page.
      </p>
    )
  );
}
