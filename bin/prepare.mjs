// Gets a checkout from nothing to runnable. It may use only what Node itself has.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { fingerprint, isCurrent } from "../runner/src/cli/fingerprint.mjs";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {(message: string) => never} */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @returns {void} */
export function installPackages() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Hotpath needs Node 20.19 or later, and this is ${process.version}.`);
  if (!existsSync(join(root, "package-lock.json"))) return;
  const stamp = join(root, "node_modules", ".hotpath-inputs");
  const inputs = fingerprint(root, ["package-lock.json"]);
  if (isCurrent(stamp, inputs)) return;
  console.error("Installing npm packages ...");
  const args = ["ci", "--include=dev", "--ignore-scripts", "--prefer-offline", "--loglevel=error"];
  const { status } = spawnSync("npm", args, {
    cwd: root,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32",
  });
  if (status !== 0) fail("npm could not install the packages. Run the same command again to resume.");
  writeFileSync(stamp, inputs);
}

/**
 * Compiles the runner if its source has changed.
 * @returns {Promise<string>} the file to import
 */
export async function compileRunner() {
  const folder = join(root, "dist");
  const stamp = join(folder, ".inputs");
  const inputs = fingerprint(root, ["runner/src"]);
  if (!isCurrent(stamp, inputs)) {
    const { build } = await import("esbuild");
    const { outputFiles } = await build({
      entryPoints: [join(root, "runner/src/cli/main.ts")],
      outdir: folder,
      outExtension: { ".js": ".mjs" },
      bundle: true,
      splitting: true,
      packages: "external",
      platform: "node",
      format: "esm",
      target: "node20",
      write: false,
    });
    mkdirSync(folder, { recursive: true });
    // Another command may be starting at the same moment, and must not find half a file.
    for (const { path, contents } of outputFiles) {
      writeFileSync(`${path}.${process.pid}`, contents);
      renameSync(`${path}.${process.pid}`, path);
    }
    writeFileSync(stamp, inputs);
  }
  return join(folder, "main.mjs");
}
