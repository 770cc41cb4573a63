// A double click acts once, whatever the first click has put under the pointer.
import { PASSWORD } from "../runner/test/visitor";
import { attempt, expect, experiment, open, test } from "./fixtures";

/** A double click whose second half comes only once the first has had its effect, as on a quick server. */
async function doubleClick(page, target, firstHasActed) {
  await target.click();
  await firstHasActed();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

/** The requests of that method that the page goes on to make. */
function requestsOf(page, method, path) {
  const made = [];
  page.on("request", (request) => request.method() === method && path.test(request.url()) && made.push(request.url()));
  return made;
}

test("Run is not cancelled by a double click or a held key, and Cancel still works", async ({ page, live }) => {
  await open(page, `${live}results/`);
  const { frame, retype, button } = await experiment(page);
  await retype("prices.reserve", "for (;;) benchmark::ClobberMemory();");
  await doubleClick(page, button("Run"), () => expect(button("Cancel")).toBeVisible());
  await expect(frame).toContainText("Warming up");
  await button("Cancel").click();
  await expect(frame.getByRole("alert")).toContainText("Cancelled");

  for (let count = 0; count < 2; count++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await expect(frame).toContainText("Warming up");
  await page.keyboard.press("Enter");
  await expect(frame.getByRole("alert")).toContainText("Cancelled");
});

test("Submit submits once", async ({ page, live }) => {
  await open(page, `${live}challenges/large-orders/`);
  const submitted = requestsOf(page, "POST", /submissions$/);
  await attempt(page).code.fill("int broken = ;");
  const panel = page.getByRole("tabpanel");
  await doubleClick(page, page.getByRole("button", { name: "Submit" }), () => expect(panel).toContainText("Line 1"));
  await page.reload();
  await expect(panel).toContainText("Line 1");
  expect(submitted).toHaveLength(1);
});

test("Assign assigns one piece of work, and Withdraw withdraws one invitation", async ({ page, course }) => {
  const button = (name) => page.getByRole("button", { name, exact: true });
  await open(page, (await course()).link);
  for (const [label, value] of Object.entries({ Name: "Ida", Email: "ida@example.edu", Password: PASSWORD }))
    await page.getByLabel(label).first().fill(value);
  await button("Make my account").click();
  await page.getByLabel("Name of a new class").fill("Systems");
  await button("Make the class").click();
  const buffer = Buffer.from("name,email\nA,a@example.edu\nB,b@example.edu\nC,c@example.edu\n");
  await page.getByLabel("Roster file").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer });
  await button("Import 3 rows").click();

  const withdrawn = requestsOf(page, "DELETE", /invitations/);
  const first = button("Withdraw a@example.edu");
  await doubleClick(page, first, () => expect(first).toHaveCount(0));

  const assigned = requestsOf(page, "PUT", /assignments/);
  await page.getByRole("navigation", { name: "This class" }).getByRole("link", { name: "Assignments" }).click();
  const rows = page.getByRole("button", { name: /^Change / });
  await doubleClick(page, button("Assign"), () => expect(rows).toHaveCount(1));
  await page.reload();
  await expect(rows).toHaveCount(1);
  expect([withdrawn.length, assigned.length]).toEqual([1, 1]);
});

test("a stepper takes every click, text is still selected, and a double tap acts once", async ({ browser, still }) => {
  const page = await (await browser.newContext({ hasTouch: true })).newPage();
  await open(page, `${still}branches/branch-prediction/`);
  const step = page.getByRole("button", { name: "Step", exact: true }).first();
  const status = step.locator("xpath=../following-sibling::*[@role='status']");
  await step.click();
  await step.click();
  const afterTwo = await status.textContent();
  await page.getByRole("button", { name: "Rewind" }).first().click();
  await step.dblclick();
  await expect(status).toHaveText(afterTwo);

  await page.getByRole("heading", { level: 1 }).dblclick({ position: { x: 10, y: 10 } });
  expect(await page.evaluate(() => getSelection().toString())).toBe("Branch");

  // As a browser does that gives each tap a count of 1.
  await open(page, `${still}challenges/large-orders/`);
  await page.getByRole("button", { name: /^Show hint/ }).evaluate(async (button) => {
    const tap = () => [
      new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" }),
      new MouseEvent("click", { bubbles: true, detail: 1 }),
    ];
    for (const event of [...tap(), ...tap()]) {
      button.dispatchEvent(event);
      await new Promise(requestAnimationFrame);
    }
  });
  await expect(page.getByRole("button", { name: /^Show hint/ })).toHaveText("Show hint 2 of 3");
  await page.context().close();
});
