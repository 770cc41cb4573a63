// A link to the sign-in page, which brings the learner back to the page that they are on.
import Link from "@docusaurus/Link";
import { useLocation } from "@docusaurus/router";
import type { ReactNode } from "react";

export function useSignInPath(): string {
  const { pathname, search } = useLocation();
  return `/sign-in/?next=${encodeURIComponent(pathname + search)}`;
}

export function SignInLink({ children = "Sign in" }: { children?: ReactNode }): ReactNode {
  const path = useSignInPath();
  return (
    <Link className="inline-link" to={path}>
      {children}
    </Link>
  );
}
