// The navigation bar's links for signing in, teaching and the account.
import DefaultNavbarItem from "@theme/NavbarItem/DefaultNavbarItem";
import type { ReactNode } from "react";
import { useSession } from "../api/session";
import { useStore } from "../storage/store";
import { syncProblem } from "../sync/sync";
import { useSignInPath } from "./SignInLink";

export function AccountLinks({ mobile }: { mobile?: boolean }): ReactNode {
  const session = useSession();
  const signInPath = useSignInPath();
  const problem = useStore(syncProblem, "");
  if (!session) return null;
  if (!session.account) return <DefaultNavbarItem mobile={mobile} to={signInPath} label="Sign in" />;
  return (
    <>
      {session.account.role === "instructor" && <DefaultNavbarItem mobile={mobile} to="/teach/" label="Teach" />}
      <DefaultNavbarItem mobile={mobile} to="/account/" label={problem ? "Account (not saved)" : "Account"} />
    </>
  );
}
