import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { loadExperiment } from "@runner/experiments/load";
import { currentMethod, declareMethod, methodOf } from "@runner/experiments/method";
import { hashOf, stalenessOf } from "@runner/experiments/recording";
import { versionOf } from "@runner/toolchains/locations";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { scratch } from "../scratch";

function copyOfPackage() {
  const root = scratch();
  for (const path of ["package.json", "runner/harness", "runner/src"]) {
    cpSync(path, join(root, path), { recursive: true });
  }
  return root;
}

const edit = (root, path) => appendFileSync(join(root, path), "\n");

test.each(["harness", "src/measuring", "src/statistics", "src/languages"])(
  "an edit in runner/%s is another method, until it is declared to be the same",
  (folder) => {
    const root = copyOfPackage();
    const version = String(declareMethod(root, "same"));
    expect(methodOf(root)).toBe(version);
    edit(root, `runner/${folder}/added`);
    expect(methodOf(root)).not.toBe(version);
    declareMethod(root, "same");
    expect(methodOf(root)).toBe(version);
  },
);

test("declaring a change starts the next version, which an edit elsewhere leaves alone", () => {
  const root = copyOfPackage();
  const version = declareMethod(root, "same");
  declareMethod(root, "changed");
  edit(root, "runner/src/http/server.ts");
  expect(methodOf(root)).toBe(String(version + 1));
});

test("a recorded run is up to date only with today's method and sources", () => {
  const experiment = loadExperiment("examples/inlining");
  const [edition] = experiment.editions;
  const [toolchain] = edition.toolchains;
  const run = { hash: hashOf(experiment, edition, toolchain), method: currentMethod() };
  expect(stalenessOf(run, experiment, edition, toolchain)).toBeUndefined();
  expect(stalenessOf(run, experiment, { ...edition, flags: "-O1" }, toolchain)).toBe("sources");
  expect(stalenessOf({ ...run, method: "another" }, experiment, edition, toolchain)).toBeDefined();
});

test("a worker's version changes with the harnesses, and with every folder of code that a job runs through", async () => {
  const entryPoints = ["runner/src/jobs/remote/service.ts", "runner/src/jobs/worker.ts"];
  const options = { bundle: true, packages: "external", platform: "node", format: "esm", write: false };
  const { metafile } = await build({ ...options, entryPoints, outdir: "unused", metafile: true });
  const folders = new Set(Object.keys(metafile.inputs).map((path) => path.split("/").slice(0, 3).join("/")));
  expect(folders).toContain("runner/src/statistics");
  const root = copyOfPackage();
  for (const folder of ["runner/harness", ...folders]) {
    const before = versionOf(root);
    edit(root, `${folder}/added`);
    expect(versionOf(root), folder).not.toBe(before);
  }
});
