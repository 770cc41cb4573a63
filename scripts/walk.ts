// Goes through the whole course in a browser. Arguments are Playwright's, as in `-- --grep inlining`.
import { buildSite } from "../runner/src/cli/site";
import { setUp } from "../runner/src/cli/toolchains";
import { Runner } from "../runner/src/jobs/runner";
import { TOOLCHAINS } from "../runner/src/toolchains/pinned";
import { findOrInstallChromium } from "./chromium";
import { npmProgram, runSteps, succeeds } from "./steps";

await setUp(new Runner(), TOOLCHAINS);
await buildSite();
const settings = { HOTPATH_CHROMIUM: await findOrInstallChromium(), HOTPATH_WALK: "1" };
await runSteps({ Walk: () => succeeds(npmProgram("playwright"), ["test", ...process.argv.slice(3)], settings) });
