import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure } from "../protocol/failure";
import type { ToolchainInfo } from "../protocol/jobs";
import type { LibraryId } from "../protocol/libraries";
import { findDpdk } from "./dpdk";
import { ABSEIL, type Component, type Toolchain, TOOLCHAINS } from "./pinned";

/** The folder of the `hotpath` package, whether this code runs from its source or from the bundle. */
export function packageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "runner", "harness"))) {
    if (folder === dirname(folder)) throw new Error("The hotpath package is incomplete: runner/harness is missing.");
    folder = dirname(folder);
  }
  return folder;
}

export function defaultHome(): string {
  if (process.env.HOTPATH_HOME) return resolve(process.env.HOTPATH_HOME);
  // Root's jobs run as `nobody`, who cannot enter root's home folder.
  if (process.getuid?.() === 0) return "/var/cache/hotpath";
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "hotpath");
}

/** The folder that holds everything installed, and the build cache. All of it can be made again. */
export class Home {
  constructor(readonly path = defaultHome()) {}

  prefix({ id, fingerprint }: Component): string {
    return join(this.path, "toolchains", `${id}-${fingerprint}`);
  }

  /** Written last, so that an interrupted install does not count. */
  marker(component: Component): string {
    return join(this.prefix(component), ".installed");
  }

  has(component: Component): boolean {
    return existsSync(this.marker(component));
  }

  hasToolchain(toolchain: Toolchain): boolean {
    return this.has(toolchain) && this.has(toolchain.libraries);
  }

  libraries(): LibraryId[] {
    return [...(this.has(ABSEIL) ? (["abseil"] as const) : []), ...(findDpdk() ? (["dpdk"] as const) : [])];
  }

  require(toolchain: Toolchain): void {
    if (this.hasToolchain(toolchain)) return;
    throw new Failure("unavailable", `${toolchain.id} is not installed. Run: ${installCommand(toolchain.id)}`);
  }

  toolchains(): ToolchainInfo[] {
    return TOOLCHAINS.map((toolchain) => ({
      id: toolchain.id,
      language: toolchain.language,
      version: toolchain.version,
      installed: this.hasToolchain(toolchain),
      default: toolchain.default,
      compiler: join(this.prefix(toolchain), toolchain.driver),
      libraries: this.prefix(toolchain.libraries),
      flags: toolchain.defaultFlags.join(" "),
    }));
  }
}

export function installCommand(id = ""): string {
  return `npm run hotpath -- toolchains install ${id}`.trim();
}
