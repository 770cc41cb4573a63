import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { Failure, messageOf } from "../protocol/failure";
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
  components(build: SystemBuild): Component[];
  flags(build: SystemBuild): string[];
  /** Builds what is out of date, and returns the command that runs the target. */
  build(home: Home, build: SystemBuild, target: Target): Promise<string[]>;
}

/** Does the work in the folder for those settings, which it has to itself meanwhile. */
export async function inBuildFolder<T>(
  home: Home,
  { system, toolchain }: SystemBuild,
  settings: unknown,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const into = join(home.path, "systems", `${system.name}-${digest([system.folder, settings]).slice(0, 12)}`);
  await mkdir(into, { recursive: true });
  const release = await lockfile.lock(into, { retries: { retries: 1200, minTimeout: 500, maxTimeout: 500 } });
  try {
    return await work(into);
  } catch (error) {
    throw new Failure("compile-error", `${system.name} could not be built with ${toolchain.id}. ${messageOf(error)}`);
  } finally {
    await release();
  }
}
