import { forgetHistory } from "../storage/history";
import { namesStored, owner, setOwner, writeStored } from "../storage/stored";
import { api } from "./api";
import { hasUnsent } from "./outbox";
import { sync } from "./sync";

/** Leaves nothing for the next person at this computer, but for work that the server has not got. */
async function leave(request: () => Promise<unknown>, keepUnsent: boolean): Promise<void> {
  await sync();
  const handle = owner.get();
  const keep = keepUnsent && hasUnsent();
  await request();
  if (handle && !keep) {
    for (const name of namesStored("", handle)) writeStored(name, undefined, handle);
    await forgetHistory(handle);
  }
  setOwner("");
  window.location.assign("/sign-in/");
}

export const signOut = (): Promise<void> => leave(() => api("DELETE", "session"), true);

export const deleteAccount = (password: string): Promise<void> =>
  leave(() => api("POST", "me/deletion", { password }), false);
