// Signing out, and deleting an account.
import { forgetHistory } from "../storage/history";
import { namesStored, owner, writeStored } from "../storage/stored";
import { api } from "./api";
import { leaveQuietly } from "./handover";
import { hasUnsent } from "./outbox";
import { forgetReceipts } from "./receipts";
import { sync } from "./sync";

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
