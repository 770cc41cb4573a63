import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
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
