// Installs pinned jars with Maven, and checks each one against its hash.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Home } from "./locations";
import { type Component, MAVEN, MAVEN_DEPENDENCY_PLUGIN } from "./pinned";
import { runProgram } from "./programs";

/** Where distributions keep the system's certificates for Java. The pinned JDK's own list knows no company proxy. */
const SYSTEM_TRUST_STORES = ["/etc/ssl/certs/java/cacerts", "/etc/pki/java/cacerts"];

export function jarsOf(component: Component): string[] {
  return Object.keys(component.packages).map(jarOf);
}

/** `group:name:version` is in `name-version.jar`. */
function jarOf(artifact: string): string {
  return `${artifact.split(":").slice(1).join("-")}.jar`;
}

/** Runs the pinned Maven. It reads the user's own settings, so their mirrors and proxies apply. */
export function runMaven(home: Home, args: string[]): Promise<void> {
  const trustStore = SYSTEM_TRUST_STORES.find((path) => existsSync(path));
  const trustOption = trustStore ? `-Djavax.net.ssl.trustStore=${trustStore}` : "";
  const repository = `-Dmaven.repo.local=${join(home.path, "downloads", "maven")}`;
  return runProgram(join(home.prefix(MAVEN), "bin", "mvn"), ["--batch-mode", "--quiet", repository, ...args], {
    JAVA_HOME: join(home.prefix(MAVEN), "lib", "jvm"),
    MAVEN_OPTS: `${trustOption} ${process.env.MAVEN_OPTS ?? ""}`,
  });
}

export async function installMaven(home: Home, component: Component): Promise<void> {
  const prefix = home.prefix(component);
  for (const [artifact, pinned] of Object.entries(component.packages)) {
    // `-U` tries again what an interrupted or offline attempt has marked as missing.
    const copy = ["-U", `${MAVEN_DEPENDENCY_PLUGIN}:copy`, `-Dartifact=${artifact}`, `-DoutputDirectory=${prefix}`];
    await runMaven(home, copy);
    const jar = await readFile(join(prefix, jarOf(artifact)));
    const sha256 = createHash("sha256").update(jar).digest("hex");
    if (sha256 !== pinned) throw new Error(`${artifact} has the SHA-256 ${sha256}, but ${pinned} is pinned.`);
  }
}
