import { Cores } from "@runner/jobs/cores";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";

const never = new AbortController().signal;
const turn = () => new Promise(setImmediate);

/** Makes every look at the clock a second later than the last. */
function hurryTheClock() {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 1000));
}
afterEach(() => vi.restoreAllMocks());

test("nothing else runs during a measurement's round, whatever is asked for or cancelled", async () => {
  hurryTheClock();
  const job = fc.record({
    use: fc.constantFrom("compile", "measure", "chore"),
    delay: fc.nat(8),
    cancelAfter: fc.option(fc.nat(6)),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(job, { maxLength: 12 }), async (jobs) => {
      const cores = new Cores(2);
      const active = [];
      const clashes = [];
      const busy = async (use) => {
        active.push(use);
        if ((active.includes("measure") && active.length > 1) || active.filter((each) => each === "compile").length > 2)
          clashes.push([...active]);
        await turn();
        active.splice(active.indexOf(use), 1);
      };
      const after = async (turns) => {
        for (let left = turns; left > 0; left--) await turn();
      };
      await Promise.allSettled(
        jobs.map(async ({ use, delay, cancelAfter }, index) => {
          const controller = new AbortController();
          await after(delay);
          if (cancelAfter !== null) void after(cancelAfter).then(() => controller.abort());
          if (use === "chore") return cores.whenIdle(String(index), () => busy(use));
          if (use === "compile") return cores.compile(controller.signal, () => busy(use));
          return cores.measure(controller.signal, async (giveWay) => {
            for (let round = 0; round < 3; round++) await busy(use).then(giveWay);
          });
        }),
      );
      await cores.measure(never, () => busy("measure"));
      expect(clashes).toEqual([]);
    }),
  );
});

test("a compile gets through between a measurement's rounds", async () => {
  hurryTheClock();
  const cores = new Cores(2);
  const order = [];
  await cores.measure(never, async (giveWay) => {
    void cores.compile(never, async () => order.push("compile"));
    await turn();
    order.push("round 1");
    await giveWay();
    order.push("round 2");
  });
  expect(order).toEqual(["round 1", "compile", "round 2"]);
});

test("a chore is stopped for a measurement, and taken up again after it", async () => {
  const cores = new Cores(2);
  const order = [];
  cores.whenIdle("header", async (signal) => {
    if (order.push("chore") === 1) await new Promise((resolve) => signal.addEventListener("abort", resolve));
  });
  await cores.measure(never, async () => order.push("measure"));
  await cores.choresDone();
  expect(order).toEqual(["chore", "measure", "chore"]);
});
