import { readFileSync } from "node:fs";
import { exportView } from "@runner/charts/exports";
import { fractionOf } from "@runner/charts/model";
import { PRINT_COLOURS } from "@runner/charts/svg";
import { csvOf } from "@runner/charts/tables";
import { viewsOf } from "@runner/charts/views";
import { latencyOf } from "@runner/statistics/latency";
import fc from "fast-check";
import { expect, test } from "vitest";
import { resultOf } from "../observations";

const chartOf = (result, id, options = {}) =>
  viewsOf(result)
    .find((view) => view.id === id)
    .chart(options);

test("every shape and tick is inside its chart, in every view and on either kind of axis", () => {
  const ns = fc.double({ min: 1e-6, max: 1e10, noNaN: true });
  const name = fc
    .tuple(fc.constantFrom("A", "B"), fc.oneof(fc.nat(1e6), fc.constant("x")))
    .map((parts) => parts.join("/"));
  const heats = fc.array(fc.array(ns, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
  const buckets = fc.array(fc.tuple(fc.nat(1e9), fc.integer({ min: 1, max: 1e6 })), { minLength: 1 });
  const points = fc.array(fc.tuple(fc.integer(), fc.integer()), { minLength: 1 });
  const log = fc.constantFrom(true, false, undefined);
  fc.assert(
    fc.property(
      fc.dictionary(name, heats, { minKeys: 1 }),
      buckets,
      points,
      log,
      log,
      (times, counts, plotted, logX, logY) => {
        const series = [{ name: "s", points: plotted.map(([x, y]) => ({ x, y, low: y, high: y })) }];
        const plots = [{ title: "", x: "", y: "", series }];
        for (const view of viewsOf({ ...resultOf(times), latencies: [latencyOf("l", [new Map(counts)])], plots })) {
          const chart = view.chart({ logX, logY });
          const drawn = chart.series.flatMap((each) => Object.values(each).filter(Array.isArray).flat(2));
          const fractions = ["x", "y"].flatMap((axis) =>
            [...drawn.map((point) => point[axis]), ...chart[axis].ticks.map(({ at }) => at)].map((at) =>
              fractionOf(chart[axis], at),
            ),
          );
          expect([view.id, ...fractions.filter((each) => !(each >= -1e-6 && each <= 1 + 1e-6))]).toEqual([view.id]);
        }
      },
    ),
  );
});

test("a sweep is lines with its crossover, and the baseline has the first colour", () => {
  const chart = chartOf(resultOf({ "A/size:1": 5, "A/size:2": 5000, "B/size:1": 50, "B/size:2": 50 }), "times");
  expect(chart).toMatchObject({ x: { title: "size" }, y: { log: true }, crossings: [[1, 2]] });
  expect(chart.series.map(({ name, slot }) => [name, slot])).toEqual([
    ["A", 0],
    ["B", 1],
  ]);
  expect(chartOf(resultOf({ A: 5, B: 6 }), "times")).toMatchObject({ x: { from: 0 }, rows: { length: 2 } });
});

test("a name stays text in an image and in a spreadsheet", () => {
  const result = resultOf({ '=1+1,"<script>\0': 5 });
  expect(exportView(result, "svg")).toContain("=1+1,&#34;&#60;script&#62;\uFFFD");
  expect(exportView(result, "csv").split("\r\n")[1]).toMatch(/^"'=1\+1,""<script>\0",/);
  expect(csvOf([["-2", -2, "-2+A1", "@x", null]])).toBe("-2,-2,'-2+A1,'@x,\r\n");
});

test("a view that the result lacks is refused, with those that it has", () => {
  expect(() => exportView(resultOf({ A: 5 }), "csv", "histogram")).toThrow("It has: times, spread.");
});

test("images have the colours of the site's light theme", () => {
  const [light] = readFileSync("website/src/css/tokens.css", "utf8").split("dark");
  for (const [token, colour] of Object.entries(PRINT_COLOURS)) expect(light).toContain(`--${token}: ${colour};`);
});
