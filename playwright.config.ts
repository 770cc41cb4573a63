// Runs the browser tests two at a time. `npm test` runs those tagged @alone afterwards, one at a time. See docs/testing.md.
import { defineConfig } from "@playwright/test";

// No test edits a snippet often enough to win back the time that precompiling its headers would take from the next test.
process.env.HOTPATH_PRECOMPILE = "off";

/** The walk through every lesson judges timing claims, and the trial of the Docker stack has one server for all tests. */
const oneAtATime = Boolean(process.env.HOTPATH_WALK ?? process.env.HOTPATH_STACK_LINK);

export default defineConfig({
  testDir: "e2e",
  testMatch: process.env.HOTPATH_WALK ? "*.walk.ts" : "*.spec.ts",
  fullyParallel: true,
  workers: oneAtATime ? 1 : 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: 90_000 },
  use: {
    viewport: { width: 1440, height: 1000 },
    // With no graphics card, Chromium would imitate one, which is slower than drawing without it.
    launchOptions: { executablePath: process.env.HOTPATH_CHROMIUM, args: ["--disable-quic", "--disable-gpu"] },
  },
});
