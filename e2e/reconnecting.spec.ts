// After a cut in the network, the page recovers by itself.
import { expect, experiment, open, test } from "./fixtures";

const NETWORK_ERROR = /net::ERR_/;

test("the listing comes once the server answers again", async ({ another, live }) => {
  const page = await another(NETWORK_ERROR);
  // The browser stays online all the while, as when the cut is further away.
  await page.route("**/runner.json", (route) => route.abort());
  await open(page, `${live}playground/`);
  const { frame, retype } = await experiment(page);
  const listing = frame.getByRole("group", { name: "Listing", exact: true });
  await page.unrouteAll();
  await expect(listing).toContainText("imul");

  await page.route("**/api/v1/jobs", (route) => route.abort());
  await retype("return total * price", "return total / price;");
  await expect(frame).toContainText("The runner did not answer");
  await page.unrouteAll();
  await expect(listing).toContainText("idiv");
  await expect(frame).not.toContainText("The runner did not answer");
});

test("an editor and a chart that failed to load come when the browser is online again", async ({ another, still }) => {
  const page = await another(NETWORK_ERROR);
  await open(page, `${still}instrument/`);
  const frame = page.getByRole("region", { name: /^Experiment/ }).first();
  await page.context().setOffline(true);
  for (const part of [frame.locator("pre").first(), frame.getByRole("img", { name: /^Chart/ })]) {
    const failed = page.waitForEvent("requestfailed", (request) => request.resourceType() === "script");
    await part.hover();
    await failed;
  }
  await expect(frame).toContainText("The editor has not loaded");

  await page.context().setOffline(false);
  const code = frame.getByRole("textbox", { name: /^Code of/ });
  await code.fill("int editable;");
  await expect(frame.getByRole("button", { name: "Reset" })).toBeEnabled();
  await expect(frame).not.toContainText("The editor has not loaded");
  await frame.getByRole("button", { name: "Reset" }).click();
  await expect(frame.locator(".js-plotly-plot")).toBeVisible();
});
