import { PassThrough } from "node:stream";
import { withBenchmarkHeap } from "@runner/languages/java/heap";
import { Budget } from "@runner/measuring/budget";
import { Channel, ChannelError } from "@runner/measuring/channel";
import { comparedSets, groupsOf } from "@runner/measuring/groups";
import { roundsFor, refillBytesFor, turnNsFor } from "@runner/measuring/loopPlan";
import { REPORT_LIMITS, ProgramReports } from "@runner/measuring/programReports";
import { BuildObservations } from "@runner/measuring/buildObservations";
import { takeTurns } from "@runner/measuring/turns";
import { DEFAULT_LIMITS } from "@runner/protocol/limits";
import fc from "fast-check";
import { expect, test } from "vitest";

const buildObservations = () =>
  new BuildObservations({ executable: { notes: [] }, label: "" }, { cores: [0], limits: DEFAULT_LIMITS });

test("every benchmark is in one group, with its own arguments only, and no group is too large", () => {
  const benchmark = fc.record({ family: fc.constantFrom("A", "B", "C"), args: fc.constantFrom("1", "2") });
  fc.assert(
    fc.property(
      fc.array(benchmark, { size: "medium" }),
      fc.integer({ min: 1, max: 6 }),
      fc.nat(8),
      (all, most, round) => {
        const groups = comparedSets(all).flatMap((set) => groupsOf(set, most, round));
        expect(groups.flat()).toHaveLength(all.length);
        expect(new Set(groups.flat()).size).toBe(all.length);
        for (const group of groups) {
          expect(group.length).toBeLessThanOrEqual(most);
          expect(new Set(group.map(({ args }) => args)).size).toBe(1);
        }
      },
    ),
  );
});

test("each benchmark goes first equally often", () => {
  const firsts = [0, 1, 2, 3, 4, 5].map((round) => groupsOf(["A", "B", "C"], 6, round)[0][0]);
  expect(firsts.join("")).toBe("ABCABC");
});

test("a budget never plans past the time limit, and gets a verdict's rounds in if they fit", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20_000 }), (roundMs) => {
      const clock = { seconds: 30, elapsedMs: 0 };
      const budget = new Budget({ rounds: 8, budgetMs: 7000 }, clock);
      let rounds = 0;
      do clock.elapsedMs += roundMs;
      while (budget.allowsAnotherRound(++rounds));
      expect(clock.elapsedMs).toBeLessThan(24_000);
      expect(rounds).toBeLessThanOrEqual(8);
      if (3 * roundMs < 24_000) expect(rounds).toBeGreaterThanOrEqual(3);
    }),
  );
});

test("loops of any lengths get equal parts of their work done at the same time, one process at a time", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 }), async (lengths) => {
      const used = lengths.map(() => 0);
      let running = 0;
      const loops = lengths.map((length, index) => {
        const ask = async (request) => {
          if (request.startsWith("loop")) return { type: "turn", usedNs: 0, core: 1 };
          expect([request, running++]).toEqual(["go 1", 0]);
          expect(Math.min(...used.map((ns, at) => ns / lengths[at]))).toBe(used[index] / length);
          await Promise.resolve();
          running -= 1;
          used[index] += 1;
          return used[index] < length ? { type: "turn", usedNs: used[index], core: 1 } : { type: "loop", ns: index };
        };
        return { process: { ask }, index, amount: length, expectedNs: length, turnNs: 1, threads: 1 };
      });
      const outcomes = await takeTurns(loops, 2, async () => undefined);
      expect([outcomes.map(({ ns }) => ns), used]).toEqual([[...lengths.keys()], lengths]);
    }),
  );
});

test.each([
  ["hardly any data", 0.01, 1, { refill: false, turnMs: 3, rounds: 8 }],
  ["data that fits in the caches", 4, 1, { refill: true, turnMs: 3, rounds: 24 }],
  ["data that does not fit", 64, 1, { refill: false, turnMs: 50, rounds: 24 }],
  ["threads", 0.01, 2, { refill: false, turnMs: 20, rounds: 24 }],
])(
  "a benchmark with %s has its caches refilled, or else turns that are long enough",
  (_what, mebibytes, threads, wanted) => {
    const estimate = { threads, sizingLoop: { memoryBytes: mebibytes * 2 ** 20 } };
    const plan = { turnMs: 3, rounds: 8 };
    const cacheBytes = 32 * 2 ** 20;
    expect({
      refill: refillBytesFor(estimate, cacheBytes) > 0,
      turnMs: turnNsFor(plan, [estimate], cacheBytes) / 1e6,
      rounds: roundsFor(plan, [estimate]),
    }).toEqual(wanted);
  },
);

test.each([
  [["-Xms2G", "-Xmx2G"], "-Xms628736k -Xmx628736k"],
  [["-Xmx64m", "-ea"], "-Xms65536k -Xmx65536k -ea"],
  [["-Xms16m", "-Xmn1g"], "-Xms628736k -Xmx628736k -Xmn314368k"],
])("a JVM that asks for %s gets a touched heap that fits in 1 GiB", (flags, expected) => {
  expect(withBenchmarkHeap(flags, 2 ** 30).join(" ")).toBe(`-XX:+AlwaysPreTouch ${expected}`);
});

test.each([
  "not json\n",
  '{"type":"loop","ns":-1,"operations":1,"checksum":null,"counters":[]}\n',
  '{"type":"ready"}\n',
  "x".repeat(2 ** 21),
])("a harness's answer is not trusted (%#)", async (answer) => {
  const stream = new PassThrough();
  stream.write(answer);
  await expect(new Channel(stream, new Promise(() => undefined)).receive(["loop"])).rejects.toThrow(ChannelError);
});

test("a program's reports add up over its runs, and one too many is refused", () => {
  const reports = new ProgramReports(buildObservations());
  const point = (y) => JSON.stringify({ type: "point", title: "t", xTitle: "x", yTitle: "y", series: "s", x: 1, y });
  for (const [round, y] of [5, 9, 6, null].entries()) {
    reports.beginRun(round);
    reports.add(point(y));
  }
  expect(reports.plots[0].series).toEqual([{ name: "s", points: [{ x: 1, y: 6, low: 5, high: 9 }] }]);
  for (let count = 0; count < REPORT_LIMITS.times; count++) reports.add('{"type":"time","name":"a","ns":1}');
  expect(() => reports.add('{"type":"time","name":"a","ns":1}')).toThrow("more than 10000 times");
});

test("no other JSON passes for a report", () => {
  fc.assert(
    fc.property(fc.oneof(fc.json(), fc.string()), (line) => !new ProgramReports(buildObservations()).add(line)),
  );
});
