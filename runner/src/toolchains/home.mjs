// Chooses the folder for toolchains and caches. It is plain JavaScript, as the launcher needs it before anything has
// been compiled.
import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** @returns {string} */
export function defaultHome() {
  if (process.env.HOTPATH_HOME) return resolve(process.env.HOTPATH_HOME);
  // Root's jobs run as `nobody`, who cannot enter root's home folder.
  if (process.getuid?.() === 0) return "/var/cache/hotpath";
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "hotpath");
}
