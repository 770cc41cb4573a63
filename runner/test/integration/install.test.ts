import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { condaInstallerName } from "@runner/toolchains/conda";
import { install } from "@runner/toolchains/install";
import { Home } from "@runner/toolchains/locations";
import { BENCHMARK } from "@runner/toolchains/pinned";
import { findProgram } from "@runner/toolchains/programs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { scratch } from "../scratch";

afterEach(() => vi.unstubAllEnvs());

/** Leaves only this program to be found. */
function onlyOnPath(name, path) {
  const folder = scratch();
  if (path) symlinkSync(path, join(folder, name));
  for (const [variable, value] of [
    ["PATH", folder],
    ["MAMBA_EXE", ""],
    ["CONDA_EXE", ""],
  ])
    vi.stubEnv(variable, value);
}

// Debian's Python comes without pip, and without the means to put it in a virtual environment.
const hasModule = (name) => spawnSync("python3", ["-c", `import ${name}`]).status === 0;
const python =
  (hasModule("pip") || hasModule("ensurepip")) &&
  execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();
const quietly = (_title, step) => step();

describe.each([
  ["micromamba", "micromamba", findProgram("micromamba"), "micromamba is not installed"],
  ["py-rattler", "python3", python, "Python with pip is not installed"],
])("through %s", (route, program, path, absence) => {
  const home = new Home(scratch());

  test("an interrupted install is done again, and a finished one is not", async ({ skip }) => {
    skip(!path, absence);
    onlyOnPath(program, path);
    expect(condaInstallerName()).toBe(route);
    mkdirSync(home.prefix(BENCHMARK), { recursive: true });
    writeFileSync(join(home.prefix(BENCHMARK), "half-written"), "");
    const titles = [];
    const announce = (title, step) => step(titles.push(title));
    for (let attempt = 0; attempt < 2; attempt++) await install(home, [BENCHMARK], announce);
    expect(titles).toEqual([`Installing benchmark with ${route} (1 of 1)`]);
    expect(
      ["lib/libbenchmark.so", "half-written"].map((name) => existsSync(join(home.prefix(BENCHMARK), name))),
    ).toEqual([true, false]);
  });

  test("a package that is not the pinned one does not count as installed", async ({ skip }) => {
    skip(!path, absence);
    onlyOnPath(program, path);
    const [spec] = Object.keys(BENCHMARK.packages);
    const altered = {
      ...BENCHMARK,
      fingerprint: "altered",
      packages: { ...BENCHMARK.packages, [spec]: "0".repeat(64) },
    };
    await expect(install(home, [altered], quietly)).rejects.toThrow(`${spec} has the SHA-256`);
    expect(home.has(altered)).toBe(false);
  });
});

test("with neither, the message names both", async () => {
  onlyOnPath();
  await expect(install(new Home(scratch()), [BENCHMARK], quietly)).rejects.toThrow("Install micromamba or Python 3");
});
