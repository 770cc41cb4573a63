import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  testMatch: process.env.HOTPATH_WALK ? "*.walk.ts" : "*.spec.ts",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1440, height: 1000 },
    launchOptions: { executablePath: process.env.HOTPATH_CHROMIUM, args: ["--disable-quic"] },
  },
});
