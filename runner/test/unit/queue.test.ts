import { admit } from "@runner/jobs/admission";
import { RoundRobinQueue } from "@runner/jobs/roundRobinQueue";
import { WorkerLost } from "@runner/jobs/pool";
import { Queue } from "@runner/jobs/queue";
import { snippetJob } from "@runner/jobs/runner";
import { DEFAULT_LIMITS } from "@runner/protocol/limits";
import fc from "fast-check";
import { expect, test } from "vitest";

const OK = { status: "ok", message: "", builds: [] };
const task = (source, kind = "bench") => admit(snippetJob(kind, { source, language: "cpp" }), DEFAULT_LIMITS);
const settle = () => new Promise(setImmediate);

/** A queue whose work ends when the test says so. */
function controlled(limits = {}, workers = 1) {
  const working = [];
  const perform = (job, _learner, signal) =>
    new Promise((resolve, reject) => {
      const work = { kind: job.kind, source: job.builds[0].files[0].content, signal };
      work.end = (lost = false, result = OK) => {
        if (working.includes(work)) working.splice(working.indexOf(work), 1);
        if (lost) reject(new WorkerLost(true));
        else resolve(result);
      };
      signal.addEventListener("abort", () => work.end());
      working.push(work);
    });
  const handles = Array.from({ length: workers }, () => ({
    perform,
    slots: (lane) => (lane === "listings" ? 3 : 1),
    lacks: () => [],
  }));
  const pool = { workers: () => handles, whyUnavailable: () => undefined, onChange: () => undefined };
  return { queue: new Queue(pool, { ...DEFAULT_LIMITS, ...limits }), working };
}

test("a learner has one job measuring and three waiting, and others are not held to that", () => {
  const { queue } = controlled();
  const jobs = ["a", "b", "c", "d"].map((source) => queue.submit(task(source), "ada"));
  expect(jobs.map(({ progress }) => progress.position)).toEqual([undefined, 1, 2, 3]);
  expect(() => queue.submit(task("e"), "ada")).toThrow(expect.objectContaining({ status: "busy" }));
  expect(queue.submit(task("e"), "bo").progress).toEqual({ phase: "queued", position: 1 });
});

test("a learner measures on one worker at a time, though another is free", () => {
  const { queue, working } = controlled({}, 3);
  for (const source of ["ada 1", "ada 2", "bo 1"]) queue.submit(task(source), source.split(" ")[0]);
  expect(working.map(({ source }) => source)).toEqual(["ada 1", "bo 1"]);
});

test("nobody who is waiting sees another learner served more than twice", () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.constantFrom("a", "b", "c", "d"), { freq: 3 }), { size: "large" }), (steps) => {
      const line = new RoundRobinQueue();
      const passedOver = new Map();
      for (const learner of steps) {
        if (learner) line.add({ learner });
        const [next] = line.entries;
        if (learner || !next) continue;
        line.serve(next);
        passedOver.delete(next.learner);
        for (const other of new Set(
          line.entries.map((entry) => entry.learner).filter((each) => each !== next.learner),
        )) {
          passedOver.set(other, [...(passedOver.get(other) ?? []), next.learner]);
          expect(passedOver.get(other).filter((each) => each === next.learner).length).toBeLessThanOrEqual(2);
        }
      }
    }),
  );
});

test("the whole queue is bounded", () => {
  const { queue } = controlled({ waiting: 2, waitingPerLearner: 3 });
  for (const name of ["a", "b", "c"]) queue.submit(task(name), name);
  expect(() => queue.submit(task("d"), "d")).toThrow("The queue is full");
});

/** Submits until it is refused, and returns the jobs that were accepted. */
function flood(queue, next) {
  const accepted = [];
  for (;;) {
    try {
      accepted.push(queue.submit(next(accepted.length), "flooder"));
    } catch (error) {
      expect(error.message).toMatch(/^You already have/);
      return accepted;
    }
  }
}

test("one learner cannot fill a queue of any size, with different jobs or with copies of one", () => {
  const flooding = fc.record({
    kind: fc.constantFrom("bench", "asm"),
    waiting: fc.oneof(fc.integer({ min: 2, max: 40 }), fc.constant(DEFAULT_LIMITS.waiting)),
    different: fc.constantFrom(1, 2, Infinity),
  });
  fc.assert(
    fc.property(flooding, ({ kind, waiting, different }) => {
      const { queue } = controlled({ waiting });
      flood(queue, (count) => task(String(count % different), kind));
      expect(queue.submit(task("ada's", kind), "ada").result).toBe(null);
    }),
  );
});

test("a worker's last listing slot is kept for a learner who has none, even for the same code", async () => {
  const { queue, working } = controlled();
  const flooded = flood(queue, (count) => task(String(count), "asm"));
  expect([working.length, flooded.length]).toEqual([2, 2 + DEFAULT_LIMITS.waitingListingsPerLearner]);
  expect(queue.submit(task("20", "asm"), "ada").state).toBe("running");
  await settle(working[0].end());
  expect(queue.submit(task("21", "asm"), "bo").state).toBe("running");
});

test("joining the last of another learner's waiting jobs costs no turn", () => {
  const { queue } = controlled();
  flood(queue, (count) => task(String(count)));
  expect(queue.submit(task("3"), "ada").progress.position).toBe(1);
});

test("a learner's results, however large or many, push out only their own oldest", async () => {
  const resultBytes = 10_000;
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(resultBytes - 100), { minLength: 40 }), async (sizes) => {
      const { queue, working } = controlled({ resultBytes });
      const finish = async (learner, size) => {
        const { id } = queue.submit(task("a"), learner);
        await settle(working[0].end(false, { ...OK, message: "x".repeat(size) }));
        expect(queue.get(id).result.message).toHaveLength(size);
        return id;
      };
      const adas = await finish("ada", 5000);
      const own = [];
      for (const size of sizes) own.push(await finish("flooder", size));
      expect([adas, own[0], own.at(-2)].map((id) => queue.ownerOf(id))).toEqual(["ada", undefined, "flooder"]);
    }),
    { numRuns: 20 },
  );
});

test("a result over the server's limit, from a worker that allows more, ends the job with the reason", async () => {
  const { queue, working } = controlled({ resultBytes: 10_240 });
  const { id } = queue.submit(task("a", "asm"), "ada");
  await settle(working[0].end(false, { ...OK, message: "x".repeat(1e6) }));
  expect(queue.get(id).result).toMatchObject({ status: "output-limit", message: expect.stringContaining("10 KiB") });
});

test("a listing does not wait behind a measurement", () => {
  const { queue } = controlled();
  for (const source of ["a", "b"]) queue.submit(task(source), "ada");
  expect(queue.submit(task("c", "asm"), "ada").state).toBe("running");
});

test("a watcher hears its place move up", async () => {
  const { queue, working } = controlled();
  const [, second, third] = ["a", "b", "c"].map((source) => queue.submit(task(source), "ada"));
  const heard = [];
  queue.watch(third.id, ({ progress, state }) => heard.push(progress?.position ?? state));
  await queue.cancel(second.id);
  for (let left = 2; left > 0; left--) await settle(working[0].end());
  expect(heard).toEqual([2, 1, "running", "done"]);
});

test("identical jobs share a run, which stops only when all are cancelled, and a later one runs afresh", async () => {
  const { queue, working } = controlled();
  const [first, second] = ["ada", "bo"].map((learner) => queue.submit(task("same"), learner));
  const [{ signal }] = working;
  await queue.cancel(first.id);
  expect([signal.aborted, queue.get(first.id).result.status, queue.get(second.id).state]).toEqual([
    false,
    "cancelled",
    "running",
  ]);
  await queue.cancel(second.id);
  expect(signal.aborted).toBe(true);
  queue.submit(task("same"), "ada");
  expect(working.map((work) => work.signal.aborted)).toEqual([false]);
});

test("whatever happens, one measurement runs at a time and every accepted job ends exactly once", async () => {
  const step = fc.record({ act: fc.constantFrom("bench", "asm", "end", "lose", "cancel"), pick: fc.nat(5) });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { size: "medium" }), async (steps) => {
      const { queue, working } = controlled({ waiting: 4, waitingPerLearner: 2 });
      const endings = new Map();
      for (const { act, pick } of steps) {
        if (act === "end" || act === "lose") working[pick % working.length]?.end(act === "lose");
        else if (act === "cancel") await queue.cancel([...endings.keys()].at(-pick) ?? "");
        else {
          try {
            const { id } = queue.submit(task(String(pick), act), String(pick % 2));
            endings.set(id, 0);
            queue.watch(id, ({ state }) => state === "done" && endings.set(id, endings.get(id) + 1));
          } catch (error) {
            expect(error.status).toBe("busy");
          }
        }
        await settle();
        expect(working.filter(({ kind }) => kind === "bench").length).toBeLessThanOrEqual(1);
      }
      while (working.length > 0) await settle(working[0].end());
      expect([...endings.values()].filter((count) => count !== 1)).toEqual([]);
    }),
  );
});
