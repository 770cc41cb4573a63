import { useLocation } from "@docusaurus/router";
import DefaultNavbarItem from "@theme/NavbarItem/DefaultNavbarItem";
import type { ReactNode } from "react";
import { useStore } from "../storage/store";
import { useSession } from "./session";
import { syncProblem } from "./sync";

/** The sign-in page's address, from which the learner comes back to where they are. */
export function useSignInPath(): string {
  const { pathname, search } = useLocation();
  return `/sign-in/?next=${encodeURIComponent(pathname + search)}`;
}

export function AccountLinks({ mobile }: { mobile?: boolean }): ReactNode {
  const session = useSession();
  const signIn = useSignInPath();
  const problem = useStore(syncProblem, "");
  if (!session) return null;
  if (!session.account) return <DefaultNavbarItem mobile={mobile} to={signIn} label="Sign in" />;
  return (
    <>
      {session.account.role === "instructor" && <DefaultNavbarItem mobile={mobile} to="/teach/" label="Teach" />}
      <DefaultNavbarItem mobile={mobile} to="/account/" label={problem ? "Account (not saved)" : "Account"} />
    </>
  );
}
