import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { Failure, messageOf } from "../protocol/failure";
import { condaRoute, installConda } from "./conda";
import type { Home } from "./locations";
import { installMaven } from "./maven";
import {
  ABSEIL,
  BOOST,
  CALLGRIND,
  type Component,
  DISRUPTOR,
  LINKER,
  MAVEN,
  OPENMP,
  SANDBOX,
  TBB,
  tbbFor,
  type Toolchain,
  toolchainFor,
} from "./pinned";

/** Does one slow step, telling the user about it. */
export type Announce = <T>(title: string, step: () => Promise<T>) => Promise<T>;

/** A killed installer's lock is taken over after this long. */
const STALE_LOCK_MS = 10_000;

/** The toolchains with all that they need. The default C++ compiler builds the sandbox's supervisor. */
export function componentsFor(toolchains: Toolchain[]): Component[] {
  const compilers = [toolchainFor("cpp"), ...toolchains].flatMap((each) => [each, each.libraries]);
  const forJava = toolchains.some(({ language }) => language === "java") ? [DISRUPTOR] : [];
  const parallel = [TBB, ...toolchains.map(tbbFor), OPENMP];
  return [...new Set([SANDBOX, ...compilers, ...forJava, ...parallel, ABSEIL, BOOST, LINKER, CALLGRIND])];
}

async function installOne(home: Home, component: Component): Promise<void> {
  const release = await lockfile.lock(home.path, {
    lockfilePath: join(home.path, "install.lock"),
    stale: STALE_LOCK_MS,
    retries: { retries: 3600, minTimeout: 500, maxTimeout: 500 },
  });
  try {
    if (home.has(component)) return;
    // Downloads are kept elsewhere, so starting the folder again costs little.
    await rm(home.prefix(component), { recursive: true, force: true });
    await (component.source === "conda" ? installConda : installMaven)(home, component);
    await writeFile(home.marker(component), "");
  } finally {
    await release();
  }
}

export async function install(home: Home, components: Component[], announce: Announce): Promise<void> {
  const missing = components
    .filter((component) => !home.has(component))
    .flatMap((component) => (component.source === "maven" && !home.has(MAVEN) ? [MAVEN, component] : [component]));
  for (const [index, component] of missing.entries()) {
    const route = component.source === "conda" ? condaRoute() : "Maven";
    try {
      await mkdir(join(home.path, "toolchains"), { recursive: true });
      const title = `Installing ${component.id} with ${route} (${index + 1} of ${missing.length})`;
      await announce(title, () => installOne(home, component));
    } catch (error) {
      const advice = "Run the same command again to resume. HOTPATH_HOME chooses another folder.";
      throw new Failure(
        "unavailable",
        `Could not install ${component.id} in ${home.path}. ${messageOf(error)}\n${advice}`,
      );
    }
  }
}
