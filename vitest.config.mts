import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const resolve = { alias: { "@runner": fileURLToPath(new URL("runner/src", import.meta.url)) } };
const setupFiles = ["runner/test/seed.ts"];

export default defineConfig({
  test: {
    // Measuring needs the cores to itself, and the guards' tests look for stray processes.
    fileParallelism: false,
    projects: [
      {
        resolve,
        test: {
          name: "unit",
          setupFiles,
          include: ["runner/test/unit/*.test.ts", "website/test/*.test.ts"],
          testTimeout: 30_000,
        },
      },
      {
        resolve,
        test: {
          name: "integration",
          include: ["runner/test/integration/*.test.ts"],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
