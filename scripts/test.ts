import { buildSite } from "../runner/src/cli/site";
import { announce } from "../runner/src/cli/terminal";
import { setUp } from "../runner/src/cli/toolchains";
import { Runner } from "../runner/src/jobs/runner";
import { install } from "../runner/src/toolchains/install";
import { Home } from "../runner/src/toolchains/locations";
import { DEFAULT_TOOLCHAINS, VALKEY } from "../runner/src/toolchains/pinned";
import { findOrInstallChromium } from "./chromium";
import { npmProgram, runSteps, succeeds } from "./steps";

const vitest = (project: string) => (): boolean => succeeds(npmProgram("vitest"), ["run", "--project", project]);

if (process.argv.includes("--quick")) {
  await runSteps({ "Unit tests": vitest("unit") });
} else {
  await setUp(new Runner(), DEFAULT_TOOLCHAINS);
  await install(new Home(), [VALKEY], announce);
  await buildSite();
  await buildSite({ course: true });
  const HOTPATH_CHROMIUM = await findOrInstallChromium();
  await runSteps({
    "Unit tests": vitest("unit"),
    "Integration tests": vitest("integration"),
    "Browser tests": () => succeeds(npmProgram("playwright"), ["test"], { HOTPATH_CHROMIUM }),
  });
}
