// What every build tool for the case studies has to offer, and the folder in which it builds.
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { Failure, messageOf } from "../protocol/failure";
import type { LanguageId } from "../protocol/languages";
import type { SanitizerId } from "../protocol/sanitizers";
import type { Home } from "../toolchains/locations";
import { type Component, digest, type Toolchain } from "../toolchains/pinned";
import type { System } from "./catalogue";

/** Every system has these. */
export type Target = "program" | "tests" | "bench";

export interface SystemBuild {
  system: System;
  toolchain: Toolchain;
  sanitize?: SanitizerId | undefined;
}

/** A build tool. It runs outside the sandbox, as a system is the course's own code. */
export interface Builder {
  language: LanguageId;
  /** What must be installed first. */
  components(build: SystemBuild): Component[];
  flags(build: SystemBuild): string[];
  /** Builds what is out of date, and returns the command that runs the target. */
  build(home: Home, build: SystemBuild, target: Target): Promise<string[]>;
}

/** Another command may be building in the same folder, and is given ten minutes to finish. */
const LOCK_RETRIES = { retries: 1200, minTimeout: 500, maxTimeout: 500 };

/** Does the work in the build folder for those settings, which is locked meanwhile. */
export async function inBuildFolder<T>(
  home: Home,
  { system, toolchain }: SystemBuild,
  settings: unknown,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = join(home.path, "systems", `${system.name}-${digest([system.folder, settings]).slice(0, 12)}`);
  await mkdir(folder, { recursive: true });
  const release = await lockfile.lock(folder, { retries: LOCK_RETRIES });
  try {
    return await work(folder);
  } catch (error) {
    throw new Failure("compile-error", `${system.name} could not be built with ${toolchain.id}. ${messageOf(error)}`);
  } finally {
    await release();
  }
}
