// A check may be left out only while nothing that it depends on has changed.
import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { loadExperiment } from "@runner/experiments/load";
import { expect, test } from "vitest";
import { withIncludedFiles } from "../../../scripts/includes";
import { checkOf, PassedChecks } from "../../../scripts/passedChecks";
import { hashOfCode, inputsOfExperiment, inputsOfSystem } from "../contentInputs";
import { scratch } from "../scratch";

/** Whether adding the text to the file changes what `inputsOf` returns. */
function isChangedBy(inputsOf, path, text) {
  const before = checkOf("", inputsOf());
  appendFileSync(path, text);
  return checkOf("", inputsOf()).hash !== before.hash;
}

test("a pass counts for its own inputs only, until the check passes on others or fails", () => {
  const path = join(scratch(), "passed.txt");
  const checks = [checkOf("a", "old"), checkOf("a", "new"), checkOf("b", "old")];
  const [oldA, newA, b] = checks;
  function afterUpdate(passed, failed) {
    new PassedChecks(path).update(passed, failed);
    return checks.filter((check) => new PassedChecks(path).has(check));
  }
  expect(afterUpdate([], [])).toEqual([]);
  expect(afterUpdate([oldA, b], [])).toEqual([oldA, b]);
  expect(afterUpdate([newA], [])).toEqual([newA, b]);
  expect(afterUpdate([], [b])).toEqual([newA]);
});

test.each([
  ["the test", "a.test.ts", "console.log(1);", true],
  ["code that the test imports indirectly", "runner/src/inner.ts", "console.log(1);", true],
  ["a harness", "runner/harness/main.cpp", "int x;", true],
  ["the npm packages", "package-lock.json", " ", true],
  ["a comment", "runner/src/inner.ts", "// Why.", false],
  ["code that the test does not import", "runner/src/other.ts", "console.log(1);", false],
])("an edit to %s", (_what, file, text, counts) => {
  const root = scratch({
    "a.test.ts": 'import "@runner/outer";',
    "runner/src/outer.ts": 'import "./inner";',
    "runner/src/inner.ts": "console.log(0);",
    "runner/harness/main.cpp": "",
  });
  expect(isChangedBy(() => hashOfCode(root, ["a.test.ts"]), join(root, file), text)).toBe(counts);
});

test.each([
  ["mine/a.cpp", true],
  ["mine/experiment.yaml", true],
  ["other/shared.h", true],
  ["other/b.cpp", false],
])("an experiment depends on %s: %s", (file, counts) => {
  const examples = scratch({
    "mine/experiment.yaml":
      "{ format: 1, title: Mine, cpp: { files: [a.cpp, { name: shared.h, in: ../other }], diff: [f], claims: [{ says: It returns., assembly: { function: f, has: ret } }] } }",
    "mine/a.cpp": "",
    "other/shared.h": "",
  });
  const inputsOf = () => inputsOfExperiment(loadExperiment(join(examples, "mine")));
  expect(isChangedBy(inputsOf, join(examples, file), "\n")).toBe(counts);
});

test.each([
  ["ring", "ring/ring.h", true],
  ["ring", "hotpath.cmake", true],
  ["ring", "trader/main.cpp", false],
  ["trader", "ring/ring.h", true],
])("the case study %s depends on %s: %s", (name, file, counts) => {
  const systems = scratch({
    "ring/CMakeLists.txt": "include(../hotpath.cmake)",
    "trader/CMakeLists.txt": "add_subdirectory(../ring ring)",
  });
  expect(isChangedBy(() => inputsOfSystem(systems, name), join(systems, file), "\n")).toBe(counts);
});

test("a C++ file depends on the headers that it includes, and on theirs", () => {
  const files = {
    "a.cpp": '#include <vector>\n#include "outer.h"',
    "outer.h": "  # include <lib/inner.h>",
    "include/lib/inner.h": '#include "outer.h"',
    "unused.h": "",
  };
  const found = withIncludedFiles(scratch(files), ["a.cpp"], Object.keys(files));
  expect(found).toEqual(["a.cpp", "include/lib/inner.h", "outer.h"]);
});

test("a run leaves out only what passed whole, is unchanged and is no sample", { timeout: 120_000 }, () => {
  const root = scratch({
    "runner/test/passed/content.txt": "",
    "vitest.config.mts": `export default { resolve: { alias: { "@runner": "${resolve("runner/src")}" } } };`,
    "a.test.ts": `import { test } from "vitest";
      import { contentChecks } from "${resolve("runner/test/contentChecks")}";
      const describeContent = contentChecks(import.meta.filename);
      for (const name of ["passes", "edited", "sample", "fails", "skips"]) {
        const inputs = name === "edited" ? Math.random() : "the same";
        describeContent({ name, inputs, isSample: name === "sample" }, () => {
          test("first", () => console.log("ran:" + name));
          test("second", ({ expect, skip }) => {
            skip(name === "skips");
            expect(name).not.toBe("fails");
          });
        });
      }`,
  });
  for (const path of ["node_modules", "runner/src"]) symlinkSync(resolve(path), join(root, path));
  function run(HOTPATH_CHECK_ALL = "") {
    const reporters = ["--reporter=default", `--reporter=${resolve("runner/test/contentReporter.ts")}`];
    const options = { cwd: root, env: { ...process.env, HOTPATH_CHECK_ALL, NO_COLOR: "1" }, encoding: "utf8" };
    const { stdout } = spawnSync(resolve("node_modules/.bin/vitest"), ["run", "--no-cache", ...reporters], options);
    return stdout.match(/(?<=^ran:)\w+|(?<=^Left out.*: )\d+/gm);
  }
  const all = ["passes", "edited", "sample", "fails", "skips"];
  expect(run()).toEqual(all);
  const record = readFileSync(join(root, "runner/test/passed/content.txt"), "utf8");
  expect(record.match(/^a\/\w+/gm)).toEqual(["a/edited", "a/passes", "a/sample"]);
  expect(run()).toEqual(["edited", "sample", "fails", "skips", "1"]);
  expect(run("1")).toEqual(all);
});
