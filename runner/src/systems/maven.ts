import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fingerprint } from "../toolchains/fingerprint.mjs";
import { type Home, packageRoot } from "../toolchains/locations";
import { runMaven } from "../toolchains/maven";
import { MAVEN, MAVEN_DEPENDENCY_PLUGIN } from "../toolchains/pinned";
import { type Builder, inBuildFolder, type SystemBuild, type Target } from "./builder";

/** The part of the harness that `hotpath.Report` is made of. */
const REPORT = ["Report.java", "Json.java"];

/** Maven takes seconds to find that there is nothing to do, so a hash of the sources is asked first. */
async function bringUpToDate(home: Home, folder: string, into: string): Promise<void> {
  const harness = join(packageRoot(), "runner", "harness", "java");
  const sources = fingerprint(folder, ["pom.xml", "src"]) + fingerprint(harness, REPORT);
  const target = join(into, "target");
  const stamp = join(into, "target", "sources");
  if ((await readFile(stamp, "utf8").catch(() => "")) === sources) return;
  await rm(target, { recursive: true, force: true });
  for (const name of REPORT) await cp(join(harness, name), join(into, "harness", "hotpath", name));
  await runMaven(home, [
    ...["--file", join(folder, "pom.xml"), `-Dhotpath.target=${target}`, `-Dhotpath.harness=${join(into, "harness")}`],
    ...["test-compile", `${MAVEN_DEPENDENCY_PLUGIN}:copy-dependencies`],
  ]);
  await writeFile(stamp, sources);
}

async function build(home: Home, wanted: SystemBuild, target: Target): Promise<string[]> {
  const { system, toolchain } = wanted;
  return inBuildFolder(home, wanted, MAVEN.fingerprint, async (into) => {
    await bringUpToDate(home, system.folder, into);
    const classPath = ["classes", "test-classes", "dependency/*"].map((part) => join(into, "target", part)).join(":");
    const java = join(home.prefix(toolchain), "lib", "jvm", "bin", "java");
    return [java, "-cp", classPath, ...(system.java?.[target].split(/\s+/) ?? [])];
  });
}

export const maven: Builder = { components: ({ toolchain }) => [toolchain, MAVEN], flags: () => [], build };
