// What a lesson's page weighs, and how Lighthouse scores each kind of page.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { courseOf } from "../../runner/src/experiments/lessons";
import { median } from "../../runner/src/statistics/intervals";
import { findOrInstallChromium } from "../chromium";
import { root } from "../steps";
import { withServer } from "./server";

/** The last that runs on Node 20. It is fetched when it is needed, as nobody else should have to install it. */
const LIGHTHOUSE = "lighthouse@12.8.2";
const CATEGORIES = ["performance", "accessibility", "best-practices", "seo"];
const AUDITED = ["", "compiler/inlining/", "case-studies/pairs-trading/", "challenges/large-orders/", "playground/"];

interface Audit {
  categories: Record<string, { score: number }>;
  audits: Record<string, { numericValue: number }>;
}

/** Bytes on the wire for a first visit, with fonts and without scripts. */
async function weigh(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage({ javaScriptEnabled: false, viewport: { width: 375, height: 700 } });
  const sizes: Promise<{ responseBodySize: number; responseHeadersSize: number }>[] = [];
  page.on("requestfinished", (request) => sizes.push(request.sizes()));
  await page.goto(url, { waitUntil: "networkidle" });
  const all = await Promise.all(sizes);
  await page.close();
  return all.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0);
}

function audit(url: string, preset: string[], CHROME_PATH: string): Audit {
  const options = ["--quiet", "--output=json", "--no-enable-error-reporting", "--chrome-flags=--headless --no-sandbox"];
  const env = { ...process.env, CHROME_PATH };
  const printed = execFileSync("npx", ["--yes", LIGHTHOUSE, url, ...options, ...preset], { env, maxBuffer: 1 << 26 });
  return JSON.parse(printed.toString()) as Audit;
}

export async function pageSpeed(runs: number): Promise<string[][]> {
  const executablePath = await findOrInstallChromium();
  const lessons = courseOf(join(root, "content")).flatMap((part) => part.lessons);
  return withServer(async ({ address }) => {
    const rows = [[`A first visit to each of ${lessons.length} lessons`, "Median", "Heaviest"]];
    const browser = await chromium.launch({ executablePath });
    const weights: number[] = [];
    for (const { path } of lessons) weights.push(await weigh(browser, new URL(path, address).href));
    const figures = [median(weights), Math.max(...weights)].map((bytes) => `${Math.round(bytes / 1000)} KB`);
    rows.push(["Readable, with no JavaScript", ...figures]);
    await browser.close();

    const headings = ["Performance", "Accessibility", "Best practices", "SEO", "Layout shift"];
    rows.push([], [`Lighthouse, median of ${runs}: desktop; slow phone`, ...headings]);
    for (const path of AUDITED) {
      const presets = [["--preset=desktop"], []].map((preset) =>
        Array.from({ length: runs }, () => audit(address + path, preset, executablePath)),
      );
      const both = (read: (one: Audit) => number | undefined, digits: number): string =>
        presets.map((audits) => median(audits.map((one) => read(one) ?? NaN)).toFixed(digits)).join("; ");
      rows.push([
        `/${path}`,
        ...CATEGORIES.map((name) => both(({ categories }) => 100 * (categories[name]?.score ?? NaN), 0)),
        both(({ audits }) => audits["cumulative-layout-shift"]?.numericValue, 2),
      ]);
    }
    return rows;
  });
}
