// Asks the server what a link's token is for: an invitation, a new instructor, or a new password.
import type { LinkInfo } from "@runner/protocol/accounts";
import { messageOf } from "@runner/protocol/failure";
import { useEffect, useState } from "react";
import { api } from "../api/client";

interface Outcome {
  info?: LinkInfo;
  /** Why the link cannot be used. */
  problem?: string;
}

interface LinkState extends Outcome {
  loading: boolean;
  /** Asks again, because whether an invitation is someone else's depends on who is signed in. */
  refresh(): Promise<LinkInfo>;
}

const inspectLink = (token: string | null): Promise<LinkInfo> => api("POST", "links/inspect", { token });

export function useLinkInfo(token: string | null): LinkState {
  const [state, setState] = useState<Outcome & { token?: string | null }>({});
  useEffect(() => {
    if (!token) return;
    inspectLink(token).then(
      (info) => setState({ token, info }),
      (error: unknown) => setState({ token, problem: messageOf(error) }),
    );
  }, [token]);
  const refresh = async (): Promise<LinkInfo> => {
    const info = await inspectLink(token);
    setState({ token, info });
    return info;
  };
  // Just after the token has changed, the state is still that of the previous token.
  const { info, problem }: Outcome = state.token === token ? state : {};
  return { info, problem, loading: Boolean(token) && !info && !problem, refresh };
}
