// The files in ../released are as version 0.1.0 wrote them. Never write them again with a later version.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { judgeClaims, claimStatusOf } from "@runner/assembly/evidence";
import { exportView } from "@runner/charts/exports";
import { viewsOf } from "@runner/charts/views";
import { describeResult } from "@runner/cli/descriptions";
import { loadExperiment } from "@runner/experiments/load";
import { readRecording, timesOf } from "@runner/experiments/recording";
import { compareBuilds } from "@runner/statistics/builds";
import { expect, test } from "vitest";
import { readFragment } from "../../../website/src/sharing/linkSchema";

const path = (name) => fileURLToPath(new URL(`../released/${name}`, import.meta.url));
const { link, pastRun } = JSON.parse(readFileSync(path("browser.json"), "utf8"));
const experiment = loadExperiment(path("hops"));
const recorded = timesOf(readRecording(experiment).runs["gcc-16"]);
const standings = (claims) =>
  judgeClaims(claims, { toolchain: "gcc-16", files: [], asm: undefined, bench: recorded }).map(claimStatusOf);

test("a recording's claims still hold, and one about a tail that it lacks is left open", () => {
  expect(standings(experiment.editions[0].claims)).toEqual(["holds", "holds", "holds"]);
  const tail = { variant: "Slow [-DHOP=100]", percentile: 99, is: "faster" };
  expect(standings([{ says: "", tail }])).toEqual(["unclear"]);
});

test.each([
  ["a recording", recorded, "Slow [-DHOP=100] is 3.0x faster than Slow [-DHOP=300]"],
  ["a past run", pastRun.bench, "Quick is 2.0x faster than Slow"],
  ["a past run with another baseline", compareBuilds(pastRun.measured, "Quick"), "Slow is 2.0x slower than Quick"],
])("%s keeps its verdicts and its views, and gains no tail", (_what, result, sentence) => {
  expect(result.tails ?? []).toEqual([]);
  expect(describeResult(result, new Map())).toContain(sentence);
  const views = viewsOf(result).map(({ id }) => id);
  expect(views).toEqual(["percentiles", "histogram", "times", "speedup", "spread"]);
  for (const id of views) {
    expect(exportView(result, "svg", id)).not.toMatch(/NaN|Noise floor/);
    expect(exportView(result, "csv", id)).toMatch(/^name,.*\r\nSlow/);
  }
});

test("a share link opens", async () => {
  expect(await readFragment(link)).toMatchObject({ title: "Hops", ...pastRun.inputs });
});
