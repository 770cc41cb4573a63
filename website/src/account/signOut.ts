// Signing out, and deleting an account.
import { api } from "../api/client";
import { forgetHistory } from "../storage/history";
import { namesStored, owner, writeStored } from "../storage/stored";
import { hasUnsent } from "../sync/outbox";
import { leaveQuietly } from "../sync/ownerChange";
import { forgetReceipts } from "../sync/receipts";
import { sync } from "../sync/sync";

/** Leaves nothing for the next person at this computer, but for work that the server has not got. */
async function leave(request: () => Promise<unknown>, keepUnsent: boolean): Promise<void> {
  await sync();
  const handle = owner.get();
  const keep = keepUnsent && hasUnsent();
  await request();
  leaveQuietly();
  if (handle && !keep) {
    for (const name of namesStored("", handle)) writeStored(name, undefined, handle);
    await Promise.all([forgetHistory(handle), forgetReceipts(handle)]);
  }
  window.location.assign("/sign-in/");
}

export const signOut = (): Promise<void> => leave(() => api("DELETE", "session"), true);

export const deleteAccount = (password: string): Promise<void> =>
  leave(() => api("POST", "me/deletion", { password }), false);
