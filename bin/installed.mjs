// An installed package may be read-only, and bundlers will not compile what is in node_modules. So it runs from a copy.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { defaultHome } from "../runner/src/toolchains/home.mjs";

/** @type {(text: string) => string} */
const shortHash = (text) => createHash("sha256").update(text).digest("hex").slice(0, 12);

/**
 * Makes the copy under another name and then renames it, so that no command finds half of one.
 * @param {string} root
 * @param {string} destination
 * @returns {void}
 */
function copyPackage(root, destination) {
  const outerModules = dirname(root);
  const innerModules = join(root, "node_modules");
  const partial = `${destination}.${process.pid}`;
  mkdirSync(partial, { recursive: true });
  cpSync(root, join(partial, "hotpath"), { recursive: true, filter: (path) => path !== innerModules });
  // Its dependencies are beside it, within it, or some of each.
  symlinkSync(outerModules, join(partial, "node_modules"));
  if (existsSync(innerModules)) symlinkSync(innerModules, join(partial, "hotpath", "node_modules"));
  try {
    renameSync(partial, destination);
  } catch (error) {
    // Another command may have made the same copy first.
    if (!existsSync(destination)) throw error;
    rmSync(partial, { recursive: true });
  }
}

/**
 * The folder to run from: a checkout itself, or an installed package's copy in HOTPATH_HOME.
 * @param {string} root
 * @returns {string}
 */
export function workingRoot(root) {
  const isInstalled = basename(dirname(root)) === "node_modules";
  if (!isInstalled) return root;
  const copies = join(defaultHome(), "packages", shortHash(root));
  // npm gives every file the same modification time, but each install makes them anew.
  const { ino, ctimeMs } = statSync(join(root, "package.json"));
  const current = join(copies, shortHash(`${ino} ${ctimeMs}`));
  if (!existsSync(current)) {
    copyPackage(root, current);
    const earlier = readdirSync(copies).filter((name) => !name.startsWith(basename(current)));
    for (const name of earlier) rmSync(join(copies, name), { recursive: true, force: true });
  }
  process.env.HOTPATH_INSTALLED = "1";
  return join(current, "hotpath");
}
