import { PassThrough } from "node:stream";
import { Budget } from "@runner/languages/measuring/budget";
import { Channel, Silence } from "@runner/languages/measuring/channel";
import { Heat } from "@runner/languages/measuring/heat";
import { MOST, Reports } from "@runner/languages/measuring/reports";
import { Roster } from "@runner/languages/measuring/roster";
import { MOST_PROCESSES, planHeats } from "@runner/languages/measuring/seating";
import { DEFAULT_LIMITS } from "@runner/protocol/limits";
import fc from "fast-check";
import { expect, test } from "vitest";

const roster = () => new Roster({ executable: { notes: [] }, label: "" }, { cores: [0], limits: DEFAULT_LIMITS });

test("every fork shares a heat with its baseline and its namesakes, and no heat is too large", () => {
  const entrants = fc.array(fc.constantFrom("1", "2", "3"), { size: "medium" });
  fc.assert(
    fc.property(entrants, fc.integer({ min: 1, max: 3 }), (all, count) => {
      const forks = all.map((args, index) => ({ family: `f${index}`, args, threads: 1 }));
      const heats = planHeats(Array(count).fill(forks));
      expect(new Set(heats.flat().map(({ build, entrant }) => `${build} ${entrant}`)).size).toBe(count * all.length);
      for (const heat of heats) {
        expect(heat.length).toBeLessThanOrEqual(MOST_PROCESSES);
        for (const { build, entrant } of heat) {
          expect(heat).toContainEqual({ build, entrant: all.indexOf(all[entrant]) });
          expect(heat).toContainEqual({ build: 0, entrant });
        }
      }
    }),
  );
});

test("a budget never plans past the time limit, and gets a verdict's rounds in if they fit", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 12_000 }),
      fc.integer({ min: 0, max: 2000 }),
      fc.boolean(),
      (roundMs, warmMs, slow) => {
        const clock = { seconds: 30, elapsedMs: 0 };
        const budget = new Budget({ passes: 4, roundsPerPass: 25, budgetMs: 7000 }, clock);
        let [passes, rounds] = [0, 0];
        do {
          const since = clock.elapsedMs;
          clock.elapsedMs += warmMs;
          for (const round of budget.rounds(passes++, slow ? 12 : 4, since, slow)) {
            expect(round).toBeLessThan(25);
            clock.elapsedMs += roundMs;
            rounds += 1;
          }
        } while (budget.allowsPass(passes, slow));
        expect(clock.elapsedMs).toBeLessThan(30_000);
        if (6 * (roundMs + warmMs) < 24_000) expect([passes >= 3, rounds >= 6]).toEqual([true, true]);
      },
    ),
  );
});

test.each([2, 3, 5])("each of %i benchmarks goes first equally often", async (count) => {
  const asked = [];
  const channel = {
    send: (requests) => asked.push(requests),
    receive: async () => ({ type: "sample", ns: 1, checksum: null, counters: [], threads: 1, settled: true }),
  };
  const tallies = roster().enrol(Array(count).fill({ family: "A", args: "", threads: 1 }));
  const heat = new Heat(
    0,
    tallies.map((tally, index) => ({ channel, index, tally })),
  );
  for (let round = 0; round < 2 * count; round++) await heat.round(round);
  expect(asked.map(([first]) => first).sort()).toEqual(
    tallies.flatMap((_, index) => Array(2).fill(`sample ${index} 0 -1`)),
  );
});

test.each([
  "not json\n",
  '{"type":"sample","ns":-1,"checksum":null,"counters":[],"disturbed":false}\n',
  '{"type":"ready"}\n',
  "x".repeat(2 ** 21),
])("a harness's answer is not trusted (%#)", async (answer) => {
  const stream = new PassThrough();
  stream.write(answer);
  await expect(new Channel(stream, 0, new Promise(() => undefined)).receive(["sample"])).rejects.toThrow(Silence);
});

test("a program's reports add up over its runs, and one too many is refused", () => {
  const reports = new Reports(roster());
  const point = (y) => JSON.stringify({ type: "point", title: "t", xTitle: "x", yTitle: "y", series: "s", x: 1, y });
  for (const [pass, y] of [5, 9, 6, null].entries()) {
    reports.begin(pass);
    reports.add(point(y));
  }
  expect(reports.plots[0].series).toEqual([{ name: "s", points: [{ x: 1, y: 6, low: 5, high: 9 }] }]);
  for (let count = 0; count < MOST.times; count++) reports.add('{"type":"time","name":"a","ns":1}');
  expect(() => reports.add('{"type":"time","name":"a","ns":1}')).toThrow("more than 10000 times");
});

test("no other JSON passes for a report", () => {
  fc.assert(fc.property(fc.oneof(fc.json(), fc.string()), (line) => !new Reports(roster()).add(line)));
});
