import { join } from "node:path";
import { precompileFirstHeaders } from "../runner/src/cli/precompiledHeaders";
import { buildSystem } from "../runner/src/cli/example";
import { buildSite } from "../runner/src/cli/site";
import { withProgress } from "../runner/src/cli/terminal";
import { setUp } from "../runner/src/cli/toolchains";
import { Runner } from "../runner/src/jobs/runner";
import { systemsIn } from "../runner/src/systems/catalogue";
import { install } from "../runner/src/toolchains/install";
import { toolchainFor, TOOLCHAINS, VALKEY } from "../runner/src/toolchains/pinned";
import { findOrInstallChromium } from "./chromium";
import { npmProgram, root, runSteps, succeeds } from "./steps";

const REPORTERS = ["--reporter=default", "--reporter=./runner/test/skips.ts"];

const vitest = (project: string) => (): boolean =>
  succeeds(npmProgram("vitest"), ["run", "--project", project, ...REPORTERS]);

async function buildSites(): Promise<void> {
  await buildSite();
  await buildSite({ course: true });
}

async function precompileCommonHeaders({ worker }: Runner): Promise<void> {
  await precompileFirstHeaders(worker);
  await worker.cores.idleTasksDone();
}

async function buildSystemsBenchmarks(): Promise<void> {
  for (const system of systemsIn(join(root, "examples"))) {
    const build = { system, toolchain: toolchainFor(system.java ? "java" : "cpp") };
    await withProgress(`Building ${system.name}`, () => buildSystem(build, "bench"));
  }
}

if (process.argv.includes("--quick")) {
  await runSteps({ "Unit tests": vitest("unit") });
} else {
  const runner = new Runner();
  // The optional ones too, as some lessons compare versions of a compiler.
  await setUp(runner, TOOLCHAINS);
  await install(runner.home, [VALKEY], withProgress);
  // Each of these is mostly one core's work. The tests run one at a time, and would leave the others idle for it.
  await Promise.all([buildSites(), precompileCommonHeaders(runner), buildSystemsBenchmarks()]);
  const HOTPATH_CHROMIUM = await findOrInstallChromium();
  await runSteps({
    "Unit tests": vitest("unit"),
    "Integration tests": vitest("integration"),
    "Browser tests": () => succeeds(npmProgram("playwright"), ["test"], { HOTPATH_CHROMIUM }),
  });
}
