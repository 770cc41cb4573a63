// Who the server says is signed in.
import config from "@generated/docusaurus.config";
import type { Session } from "@runner/protocol/accounts";
import { Store, useStore } from "../storage/store";
import { owner } from "../storage/stored";

/** Whether this is the site that `serve --course` builds. */
export const IS_COURSE = config.customFields?.course === true;
export const API = `${config.baseUrl}api/v1/`;

export const session = new Store<Session | undefined>(undefined);
let asking: Promise<void> | undefined;

/** An answer that was on its way while somebody signed in or out, in any tab, is out of date. It is asked for again. */
async function askWhoIsSignedIn(): Promise<void> {
  const known = session.get();
  const whose = owner.get();
  const response = await fetch(`${API}session`);
  if (!response.ok) return;
  const answer = (await response.json()) as Session;
  if (session.get() === known && owner.get() === whose) session.set(answer);
  else await askWhoIsSignedIn();
}

/** Asks who is signed in. With no answer, what was known stands. */
export function refreshSession(): Promise<void> {
  asking ??= askWhoIsSignedIn()
    .catch(() => undefined)
    .finally(() => (asking = undefined));
  return asking;
}

/** The handle of the account that is signed in, or "". */
export const signedInHandle = (): string => session.get()?.account?.handle ?? "";

/** What a request that changes something has to carry. */
export async function sessionHeaders(): Promise<Record<string, string>> {
  if (IS_COURSE && !session.get()) await refreshSession();
  const token = session.get()?.csrfToken;
  return token ? { "X-CSRF-Token": token } : {};
}

/** Undefined until it is known, and always on a server without accounts. */
export const useSession = (): Session | undefined => useStore(session, undefined);
