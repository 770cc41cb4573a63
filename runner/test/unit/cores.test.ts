import { setMaxListeners } from "node:events";
import { CoreScheduler } from "@runner/jobs/cores";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";

const never = new AbortController().signal;
const listing = (learner) => ({ learner, lane: "listings" });
const run = (learner) => ({ learner, lane: "measurements" });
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
    use: fc.constantFrom("compile", "measure", "idle"),
    delay: fc.nat(8),
    cancelAfter: fc.option(fc.nat(6)),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(job, { maxLength: 12 }), async (jobs) => {
      const cores = new CoreScheduler(2);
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
          if (use === "idle") return cores.whenIdle(String(index), () => busy(use));
          if (use === "compile") return cores.forUser(listing("ada")).compile(controller.signal, () => busy(use));
          return cores.forUser(run("ada")).measure(controller.signal, async (pauseForCompiles) => {
            for (let round = 0; round < 3; round++) await busy(use).then(pauseForCompiles);
          });
        }),
      );
      await cores.forUser(run("ada")).measure(never, () => busy("measure"));
      expect(clashes).toEqual([]);
    }),
  );
});

test("a compile gets through between a measurement's rounds", async () => {
  hurryTheClock();
  const cores = new CoreScheduler(2);
  const order = [];
  await cores.forUser(run("ada")).measure(never, async (pauseForCompiles) => {
    void cores.forUser(listing("ada")).compile(never, async () => order.push("compile"));
    await turn();
    order.push("round 1");
    await pauseForCompiles();
    order.push("round 2");
  });
  expect(order).toEqual(["round 1", "compile", "round 2"]);
});

test("an idle task is stopped for a measurement, and taken up again after it", async () => {
  const cores = new CoreScheduler(2);
  const order = [];
  cores.whenIdle("header", async (signal) => {
    if (order.push("idle") === 1) await new Promise((resolve) => signal.addEventListener("abort", resolve));
  });
  await cores.forUser(run("ada")).measure(never, async () => order.push("measure"));
  await cores.idleTasksDone();
  expect(order).toEqual(["idle", "measure", "idle"]);
});

describe("on a simulated clock", () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());
  const pass = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  /** Learners who do things on two cores. Each action settles with how long it took in all. */
  function machine() {
    const cores = new CoreScheduler(2);
    const over = new AbortController();
    setMaxListeners(0, over.signal);
    const timed = async (work) => {
      const start = performance.now();
      await work();
      return performance.now() - start;
    };
    const compile = (user, ms) => cores.forUser(user).compile(over.signal, () => pass(ms));
    const list = (learner, ms) => timed(() => compile(listing(learner), ms));
    const measure = (user, { compileMs = [500], turns = 100, turnMs = 50 } = {}) =>
      timed(async () => {
        await Promise.all(compileMs.map((ms) => compile(user, ms)));
        await cores.forUser(user).measure(over.signal, async (pauseForCompiles) => {
          for (let left = turns; left > 0; left--) await pass(turnMs).then(pauseForCompiles);
        });
      });
    const repeat = async (action) => {
      for (;;) await action();
    };
    const flood = (action) => void repeat(action).catch(() => undefined);
    const play = async (story) => {
      let outcome;
      void story().then((value) => (outcome = { value }));
      for (let seconds = 0; !outcome && seconds < 600; seconds++) await vi.advanceTimersByTimeAsync(1000);
      over.abort();
      await vi.runAllTimersAsync();
      return outcome?.value ?? Infinity;
    };
    return { list, measure, flood, play };
  }

  const duration = fc.constantFrom(100, 900, 1900, 2500, 30_000);

  test("whatever one learner floods the cores with, another's first listing starts within about 3 s", async () => {
    const flooding = fc.record({
      listingMs: fc.array(duration, { maxLength: 6 }),
      measurement: fc.option(
        fc.record({ compileMs: fc.array(duration, { minLength: 1, maxLength: 8 }), turnMs: duration }),
      ),
      pausesMs: fc.array(fc.nat(20_000), { minLength: 1, maxLength: 4 }),
    });
    await fc.assert(
      fc.asyncProperty(flooding, async ({ listingMs, measurement, pausesMs }) => {
        const { list, measure, flood, play } = machine();
        for (const ms of listingMs) flood(() => list("flooder", ms));
        if (measurement) flood(() => measure(run("flooder"), { ...measurement, turns: 3 }));
        const slowest = await play(async () => {
          const times = [];
          for (const ms of pausesMs) times.push(await pass(ms).then(() => list("ada", 500)));
          return Math.max(...times);
        });
        expect(slowest).toBeLessThanOrEqual(3200 + 500);
      }),
    );
  });

  test("one learner's listings cost another's measurement one listing's time, and then half of the machine", async () => {
    await fc.assert(
      fc.asyncProperty(duration, fc.nat(5000), async (listingMs, arrivalMs) => {
        const { list, measure, flood, play } = machine();
        for (let copies = 0; copies < 8; copies++) flood(() => list("flooder", listingMs));
        const aloneMs = 500 + 100 * 50;
        const tookMs = await play(() => pass(arrivalMs).then(() => measure(run("ada"))));
        expect(tookMs).toBeLessThanOrEqual(2 * aloneMs + listingMs);
      }),
      { numRuns: 30 },
    );
  });

  test("several learners' slow listings cannot keep a measurement out by overlapping", async () => {
    const { list, measure, flood, play } = machine();
    for (const [at, learner] of ["a", "b", "c", "d"].entries())
      void pass(at * 3000).then(() => flood(() => list(learner, 10_000)));
    expect(await play(() => measure(run("ada")))).toBeLessThanOrEqual(5500 + 4 * 10_000);
  });

  test("a learner who floods is still served while others measure without a pause", async () => {
    const { list, measure, flood, play } = machine();
    flood(() => measure(run("ada")));
    expect(await play(() => list("bo", 10_000).then(() => list("bo", 10_000)))).toBeLessThanOrEqual(21_000);
  });

  test.each([
    ["a measurement is made again if another learner's listing ran beside a long turn", "bo", 20_000, [true, false]],
    ["the learner's own listings wait for that turn", "ada", 20_000, [false]],
    ["no listing runs beside turns of a usual length", "bo", 2500, [false]],
  ])("%s", async (_title, learner, turnMs, expected) => {
    const cores = new CoreScheduler(2);
    const disturbed = [];
    let listings = 0;
    void pass(600).then(() => cores.forUser(listing(learner)).compile(never, async () => (listings += 1)));
    const measured = cores.forUser(run("ada")).measure(never, async () => {
      const before = listings;
      await pass(turnMs);
      disturbed.push(listings > before);
      return disturbed.at(-1);
    });
    await vi.runAllTimersAsync();
    expect([disturbed, await measured, listings]).toEqual([expected, false, 1]);
  });

  test("long turns never keep another learner's listing waiting, and disturbed times are never returned", async () => {
    const cores = new CoreScheduler(2);
    const waits = [];
    for (const atMs of [600, 10_000, 21_000, 30_000]) {
      const list = () =>
        cores.forUser(listing("bo")).compile(never, async () => waits.push(performance.now() - start - atMs));
      void pass(atMs).then(list);
    }
    const start = performance.now();
    const measured = cores.forUser(run("ada")).measure(never, () => pass(20_000));
    const outcome = measured.catch((failure) => failure.outcome);
    await vi.runAllTimersAsync();
    expect(await outcome).toMatchObject({ status: "unavailable", cause: "disturbed" });
    expect(waits.filter((wait) => wait <= 3100)).toHaveLength(4);
  });

  test("a listing waits for a long turn that ends within three seconds", async () => {
    const cores = new CoreScheduler(2);
    const order = [];
    void cores.forUser(run("ada")).measure(never, () => pass(5000).then(() => order.push("measured")));
    void pass(2500).then(() => cores.forUser(listing("bo")).compile(never, async () => order.push("listed")));
    await vi.runAllTimersAsync();
    expect(order).toEqual(["measured", "listed"]);
  });

  test("a loop that never ends keeps no listing waiting, and is not tried again", async () => {
    const cores = new CoreScheduler(2);
    const order = [];
    const endless = () => pass(30_000).then(() => Promise.reject(new Error("time limit")));
    const measured = cores.forUser(run("ada")).measure(never, () => {
      order.push("started");
      return endless();
    });
    void measured.catch(({ message }) => order.push(message));
    void cores.forUser(listing("bo")).compile(never, async () => order.push("listed"));
    await vi.runAllTimersAsync();
    expect(order).toEqual(["started", "listed", "time limit"]);
  });

  test("a measurement's next turn waits for a listing that was let in beside its last", async () => {
    const cores = new CoreScheduler(2);
    const order = [];
    void cores.forUser(run("ada")).measure(never, async (pauseForCompiles) => {
      await pass(4000).then(pauseForCompiles);
      order.push("next turn");
    });
    void cores.forUser(listing("bo")).compile(never, () => pass(5000).then(() => order.push("listed")));
    await vi.runAllTimersAsync();
    expect(order.slice(0, 2)).toEqual(["listed", "next turn"]);
  });
});
