import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import fastifyStatic from "@fastify/static";
import { test as base, expect } from "@playwright/test";
import fastify from "fastify";

/** `live` is the real server and runner, and `still` the built site on a plain file server. */
export const test = base.extend({
  live: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const data = mkdtempSync(join(tmpdir(), "hotpath-test-"));
      const args = ["bin/hotpath.mjs", "serve", "--port", "0", "--data", data];
      const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
      const ended = once(server, "close");
      const [printed] = await Promise.race([once(server.stdout, "data"), ended]);
      await use(/http:\S+/.exec(String(printed))[0]);
      server.kill();
      await ended;
      rmSync(data, { recursive: true });
    },
    { scope: "worker", timeout: 180_000 },
  ],
  still: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const app = fastify({ forceCloseConnections: true }).register(fastifyStatic, { root: resolve("website/build") });
      await use(`${await app.listen({ port: 0, host: "127.0.0.1" })}/`);
      await app.close();
    },
    { scope: "worker" },
  ],
  // Every test also fails on an error in the console, or a request to another host.
  page: async ({ page }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on(
      "request",
      (request) => /^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url()) || problems.push(request.url()),
    );
    await use(page);
    expect(problems).toEqual([]);
  },
});

/** Opens a page, and waits until it responds to clicks. */
export async function open(page, url) {
  await page.goto(url);
  await expect(page.locator("html")).toHaveAttribute("data-has-hydrated", "true");
}

/** The nth experiment on the page, scrolled to and with its editor loaded. */
export async function experiment(page, index = 0) {
  const frame = page.getByRole("region", { name: /^Experiment/ }).nth(index);
  await frame.scrollIntoViewIfNeeded();
  const code = frame.getByRole("textbox", { name: /^Code of/ });
  await expect(code).toBeVisible();
  return {
    frame,
    code,
    result: frame.getByRole("group", { name: "Result" }),
    button: (name) => frame.getByRole("button", { name, exact: true }),
    tab: async (name) => {
      await frame.getByRole("tab", { name }).click();
      return frame.getByRole("tabpanel");
    },
    /** Types over the line that has this text. */
    retype: async (text, replacement) => {
      await code.locator(".cm-line", { hasText: text }).first().click();
      for (const key of ["End", "Shift+Home"]) await page.keyboard.press(key);
      await page.keyboard.insertText(replacement);
    },
  };
}
