import { chmodSync } from "node:fs";
import { join } from "node:path";
import { chooseBubblewrap } from "@runner/toolchains/bubblewrap";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { scratch } from "../scratch";

beforeEach(() => vi.stubEnv("HOTPATH_BWRAP", ""));
afterEach(() => vi.unstubAllEnvs());

function bubblewrapOfVersion(version) {
  const path = join(scratch({ bwrap: `#!/bin/sh\necho bubblewrap ${version}\n` }), "bwrap");
  chmodSync(path, 0o755);
  return path;
}

test.each(["0.12.0", "0.13.1", "1.0.0"])("the distribution's bubblewrap %s is preferred", async (version) => {
  const installed = bubblewrapOfVersion(version);
  expect(await chooseBubblewrap("/pinned", installed)).toBe(installed);
});

test.each(["0.8.0", "0.11.2"])("the distribution's bubblewrap %s is not used", async (version) => {
  expect(await chooseBubblewrap("/pinned", bubblewrapOfVersion(version))).toBe("/pinned");
});

test("a machine with no bubblewrap of its own uses the pinned one", async () => {
  expect(await chooseBubblewrap("/pinned", "/absent")).toBe("/pinned");
});

test("HOTPATH_BWRAP overrides both", async () => {
  vi.stubEnv("HOTPATH_BWRAP", "/chosen");
  expect(await chooseBubblewrap("/pinned", bubblewrapOfVersion("0.12.0"))).toBe("/chosen");
});
