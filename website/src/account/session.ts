import config from "@generated/docusaurus.config";
import type { Session } from "@runner/protocol/accounts";
import { Store, useStore } from "../storage/store";

/** Whether this is the site that `serve --course` builds. */
export const IS_COURSE = config.customFields?.course === true;
export const API = `${config.baseUrl}api/v1/`;

export const session = new Store<Session | undefined>(undefined);
let asking: Promise<void> | undefined;

/** Asks who is signed in. With no answer, what was known stands. */
export function refreshSession(): Promise<void> {
  asking ??= fetch(`${API}session`)
    .then(async (response) => (response.ok ? session.set((await response.json()) as Session) : undefined))
    .catch(() => undefined)
    .finally(() => (asking = undefined));
  return asking;
}

/** What a request that changes something has to carry. */
export async function sessionHeaders(): Promise<Record<string, string>> {
  if (IS_COURSE && !session.get()) await refreshSession();
  const token = session.get()?.csrfToken;
  return token ? { "X-CSRF-Token": token } : {};
}

/** Undefined until it is known, and always on a server without accounts. */
export const useSession = (): Session | undefined => useStore(session, undefined);
