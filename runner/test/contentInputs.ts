// Works out what the check of an experiment, a challenge or a case study depends on.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Experiment } from "@runner/experiments/load";
import { fingerprint } from "@runner/toolchains/fingerprint.mjs";
import { digest } from "@runner/toolchains/pinned";
import { buildSync } from "esbuild";

/** What the runner depends on but does not import. */
const NOT_IMPORTED = ["runner/harness", "package-lock.json"];

/**
 * A hash of these modules, of all the code that they import, which includes the pins, and of the harnesses. It is taken
 * from a bundle, so comments and layout make no difference.
 */
export function hashOfCode(root: string, entryPoints: string[]): string {
  const { outputFiles } = buildSync({
    absWorkingDir: root,
    entryPoints,
    alias: { "@runner": "./runner/src" },
    packages: "external",
    platform: "node",
    format: "esm",
    bundle: true,
    minifyWhitespace: true,
    outdir: "unwritten",
    write: false,
  });
  return digest([outputFiles.map(({ text }) => text), fingerprint(root, NOT_IMPORTED)]);
}

/** An experiment can use files from other folders, so its sources are taken as they were loaded. */
export function inputsOfExperiment({ folder, editions }: Experiment): unknown {
  return [fingerprint(folder, ["experiment.yaml"]), editions.map(({ files }) => files)];
}

/** A case study that builds on others, as tick-to-trade does, depends on all of them. */
export function inputsOfSystem(systems: string, name: string): unknown {
  const buildFile = join(systems, name, "CMakeLists.txt");
  const buildText = existsSync(buildFile) ? readFileSync(buildFile, "utf8") : "";
  const usesOthers = buildText.replaceAll("../hotpath.cmake", "").includes("../");
  return fingerprint(systems, usesOthers ? ["."] : [name, "hotpath.cmake"]);
}
