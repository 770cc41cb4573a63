// Precompiled headers, which the runners of other tests are set not to build.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { snippetJob } from "@runner/jobs/runner";
import { expect, test, vi } from "vitest";
import { testRunner } from "./runners";
import { freshHome } from "./snippets";

/** A runner with an empty build cache, and this value of HOTPATH_PRECOMPILE. */
function runnerWithSetting(value) {
  vi.stubEnv("HOTPATH_PRECOMPILE", value);
  return testRunner({}, { home: freshHome() });
}

test.each(["gcc-16", "clang-23"])(
  "%s uses a precompiled header, which changes nothing but the wait",
  async (toolchain) => {
    const own = runnerWithSetting("");
    const list = (source) => own.run(snippetJob("asm", { source, language: "cpp", toolchain }));
    const source =
      "#include <array>\nint last(std::array<int, 3> all) { return all[2]; }\nint depth() { return DEPTH; }";
    // The header's own lines are read through the prelude only if that is in use.
    const probe = `${source.replace("DEPTH", "1")}\nint bad = std::get<9>(std::array<int, 1>{});`;
    const before = await list(source.replace("DEPTH", "1"));
    expect((await list(probe)).output).not.toContain("/prelude/");
    await own.worker.cores.idleTasksDone();
    expect((await list(probe)).output).toContain("/prelude/");
    const after = await list(`${source.replace("DEPTH", "1")} `);
    expect([after.functions, after.diagnostics]).toEqual([before.functions, []]);
    expect(await list("#include <array>\nstd::map<int, int> missing;")).toMatchObject({ status: "compile-error" });
    const builds = join(own.home.path, "builds");
    const preludes = readdirSync(builds).map((entry) => readFileSync(join(builds, entry, "prelude.h"), "utf8"));
    // gcc needs another for the run that is likely to follow, as that is not in Intel syntax.
    expect(preludes).toEqual(Array(toolchain.startsWith("gcc") ? 2 : 1).fill("#include <array>\n"));
    // One that only begins alike uses it too.
    const longer = await list(probe.replace("<array>\n", "<array>\n#include <map>\nstd::map<int, int> found;\n"));
    expect(longer.output).toContain("/prelude/");
    expect(longer.output).not.toContain("found;");
  },
);

test("with HOTPATH_PRECOMPILE=off, a listing leaves no precompiled header", async () => {
  const runner = runnerWithSetting("off");
  const source = "#include <array>\nint last(std::array<int, 3> all) { return all[2]; }";
  expect(await runner.run(snippetJob("asm", { source, language: "cpp" }))).toMatchObject({ status: "ok" });
  await runner.worker.cores.idleTasksDone();
  const builds = join(runner.home.path, "builds");
  expect(existsSync(builds) ? readdirSync(builds) : []).toEqual([]);
});
