// Keeps the session, which is who the server says is signed in.
import config from "@generated/docusaurus.config";
import type { Session } from "@runner/protocol/accounts";
import { Store, useStore } from "../storage/store";
import { owner } from "../storage/stored";

/** Whether this is the site that `serve --course` builds. */
export const IS_COURSE = config.customFields?.course === true;
/** What the path of every API request starts with. */
export const API = `${config.baseUrl}api/v1/`;

export const session = new Store<Session | undefined>(undefined);
let pendingRefresh: Promise<void> | undefined;

/** A response that was on its way while somebody signed in or out, in any tab, is out of date, so it is fetched again. */
async function fetchSession(): Promise<void> {
  const sessionBefore = session.get();
  const ownerBefore = owner.get();
  const response = await fetch(`${API}session`);
  if (!response.ok) return;
  const fetched = (await response.json()) as Session;
  if (session.get() === sessionBefore && owner.get() === ownerBefore) session.set(fetched);
  else await fetchSession();
}

/** Asks who is signed in. Calls that overlap share one request. If it fails, the session stays as it was. */
export function refreshSession(): Promise<void> {
  pendingRefresh ??= fetchSession()
    .catch(() => undefined)
    .finally(() => {
      pendingRefresh = undefined;
    });
  return pendingRefresh;
}

/** The handle of the account that is signed in, or "". */
export const signedInHandle = (): string => session.get()?.account?.handle ?? "";

/** The headers that a request needs in order to change anything. */
export async function sessionHeaders(): Promise<Record<string, string>> {
  if (IS_COURSE && !session.get()) await refreshSession();
  const token = session.get()?.csrfToken;
  return token ? { "X-CSRF-Token": token } : {};
}

/** Undefined until it is known, and always on a server without accounts. */
export const useSession = (): Session | undefined => useStore(session, undefined);
