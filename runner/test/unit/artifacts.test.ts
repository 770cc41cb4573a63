import { readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { ArtifactCache } from "@runner/jobs/artifacts";
import { expect, test } from "vitest";
import { scratch } from "../scratch";

const make = (text) => async () => new Map([["made", Buffer.from(text)]]);

test("what is built once is not built again, even by two jobs at the same moment", async () => {
  const folder = scratch();
  const cache = new ArtifactCache(folder, 1e6);
  const [first, second] = await Promise.all([cache.obtain("key", make("a")), cache.obtain("key", make("a"))]);
  expect([second, await cache.obtain("key", make("b"))]).toEqual([first, first]);
  expect([readFileSync(join(first, "made"), "utf8"), readdirSync(folder).length]).toEqual(["a", 1]);
});

test("past its bound, the cache drops what was used longest ago", async () => {
  const cache = new ArtifactCache(scratch(), 250_000);
  const large = make("x".repeat(100_000));
  utimesSync(await cache.obtain("old but used", large), 1, 1);
  utimesSync(await cache.obtain("unused", large), 2, 2);
  await cache.find("old but used");
  await cache.obtain("new", large);
  const kept = await Promise.all(["old but used", "unused", "new"].map((key) => cache.find(key)));
  expect(kept.map(Boolean)).toEqual([true, false, true]);
});
