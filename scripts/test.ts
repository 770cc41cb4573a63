import { buildSite } from "../runner/src/cli/site";
import { setUp } from "../runner/src/cli/toolchains";
import { Runner } from "../runner/src/jobs/runner";
import { DEFAULT_TOOLCHAINS } from "../runner/src/toolchains/pinned";
import { findOrInstallChromium } from "./chromium";
import { npmProgram, runSteps, succeeds } from "./steps";

const vitest = (project: string) => (): boolean => succeeds(npmProgram("vitest"), ["run", "--project", project]);

if (process.argv.includes("--quick")) {
  await runSteps({ "Unit tests": vitest("unit") });
} else {
  await setUp(new Runner(), DEFAULT_TOOLCHAINS);
  await buildSite();
  await buildSite(true);
  const HOTPATH_CHROMIUM = await findOrInstallChromium();
  await runSteps({
    "Unit tests": vitest("unit"),
    "Integration tests": vitest("integration"),
    "Browser tests": () => succeeds(npmProgram("playwright"), ["test"], { HOTPATH_CHROMIUM }),
  });
}
