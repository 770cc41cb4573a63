// Signs out, or deletes the account, and leaves none of the person's work for the next one at this computer.
import { api } from "../api/client";
import { forgetHistory } from "../storage/history";
import { namesStored, owner, writeStored } from "../storage/stored";
import { hasUnsent } from "../sync/outbox";
import { clearOwnerQuietly } from "../sync/ownerChange";
import { forgetReceipts } from "../sync/receipts";
import { ANONYMOUS } from "../sync/storedNames";
import { sync } from "../sync/sync";

async function forgetWorkOf(handle: string): Promise<void> {
  for (const name of namesStored("", handle)) writeStored(name, undefined, handle);
  await Promise.all([forgetHistory(handle), forgetReceipts(handle)]);
}

/** With `keepUnsent`, the person's work stays in this browser if the server has not got all of it. */
async function endSession(request: () => Promise<unknown>, { keepUnsent }: { keepUnsent: boolean }): Promise<void> {
  await sync();
  const handle = owner.get();
  const keepWork = keepUnsent && hasUnsent();
  await request();
  clearOwnerQuietly();
  if (handle !== ANONYMOUS && !keepWork) await forgetWorkOf(handle);
  window.location.assign("/sign-in/");
}

export function signOut(): Promise<void> {
  return endSession(() => api("DELETE", "session"), { keepUnsent: true });
}

export function deleteAccount(password: string): Promise<void> {
  return endSession(() => api("POST", "me/deletion", { password }), { keepUnsent: false });
}
