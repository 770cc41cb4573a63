// Every experiment of every lesson, and every challenge, as a learner runs them. It needs a quiet machine.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { courseOf } from "../runner/src/experiments/lessons";
import { accessibilityFaults, attempt, expect, experiment, open, test } from "./fixtures";

const RUN = { timeout: 120_000 };

async function run(page, index, name) {
  const { frame, button, tab } = await experiment(page, index);
  await button("Run").click();
  await expect(button("Cancel")).toBeVisible();
  await expect(button("Run")).toBeVisible(RUN);
  expect.soft(await frame.getByRole("alert").allTextContents(), name).toEqual([]);
  await expect.soft(frame.getByText(/^Recorded$/), name).toHaveCount(0, { timeout: 1000 });
  if ((await frame.getByRole("tab", { name: "Claims" }).count()) === 0) return;
  const claims = await tab("Claims");
  for (const unclear of await claims.locator("[data-standing=unclear]").allTextContents()) console.log(name, unclear);
  expect.soft(await claims.locator("[data-standing=fails]").allTextContents(), name).toEqual([]);
}

for (const { name, path } of courseOf("content").flatMap(({ lessons }) => lessons)) {
  test(`the lesson ${name}`, async ({ page, live }, { outputDir }) => {
    test.setTimeout(900_000);
    await open(page, new URL(path, live).href);
    const skips = page.getByRole("button", { name: "Skip", exact: true });
    while ((await skips.count()) > 0) await skips.first().click();
    await expect(page.getByText("Stale.")).toHaveCount(0);

    const frames = await page.getByRole("region", { name: /^Experiment/ }).all();
    expect(frames.length).toBeGreaterThan(0);
    for (const [index, frame] of frames.entries()) {
      const languages = await frame.getByRole("group", { name: "Language" }).getByRole("button").all();
      for (const language of languages.length > 0 ? languages.reverse() : [undefined]) {
        await language?.click();
        await run(page, index, `${await frame.getAttribute("aria-label")} ${(await language?.textContent()) ?? ""}`);
      }
    }

    const links = await page.locator("main a[href^='/']").evaluateAll((all) => all.map(({ href }) => href));
    for (const link of new Set(links)) expect.soft((await page.request.get(link)).status(), link).toBe(200);
    expect.soft(await accessibilityFaults(page)).toEqual([]);
    await page.evaluate(() => scrollTo(0, 0));
    await page.screenshot({
      path: `${outputDir}/page.png`,
      fullPage: true,
      style: "* { content-visibility: visible !important }",
    });
  });
}

for (const name of readdirSync("examples/challenges")) {
  test(`the challenge ${name}`, async ({ page, live }) => {
    await open(page, `${live}challenges/${name}/`);
    const solution = ["solution.cpp", "Solution.java"]
      .map((file) => `examples/challenges/${name}/${file}`)
      .find(existsSync);
    const grade = (await attempt(page).submit(readFileSync(solution, "utf8"))).getByText(/^[✓✗] /).first();
    await expect(grade).toBeVisible(RUN);
    expect(await grade.textContent()).toMatch(/^✓/);
  });
}
