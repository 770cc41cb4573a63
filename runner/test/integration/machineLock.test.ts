// The lock with which the Hotpath processes of one machine take turns to measure.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { withMachineLock } from "@runner/jobs/machineLock";
import { snippetJob } from "@runner/jobs/runner";
import { Home } from "@runner/toolchains/locations";
import { SANDBOX } from "@runner/toolchains/pinned";
import { build } from "esbuild";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { scratch } from "../scratch";
import { runningPrograms } from "./processes";
import { testRunner } from "./runners";
import { cppLoop, QUICK, startHotpath } from "./snippets";

const PATIENT = { timeout: 60_000 };
const holder = join(scratch(), "holder.mjs");
// Stands in for the host's /run/lock, so that these tests neither wait for real measurements nor hold them up.
const hostLocks = scratch();

beforeAll(() => {
  const entryPoints = [join(import.meta.dirname, "lockHolder.ts")];
  return build({ entryPoints, outfile: holder, bundle: true, platform: "node", format: "esm" });
});

/** Starts a holder with its own network, processes, users and /run, and the mount that compose.yaml gives a worker. */
function startContainer(uid) {
  const { volumes } = parse(readFileSync("compose.yaml", "utf8"), { merge: true }).services.worker;
  const [, inside] = volumes.find((volume) => volume.startsWith("/run/lock:")).split(":");
  const namespaces = ["--unshare-all", "--unshare-user", "--uid", String(uid), "--die-with-parent"];
  const mounts = ["--dev-bind", "/", "/", "--tmpfs", "/run", "--ro-bind", hostLocks, inside];
  const bubblewrap = join(new Home().prefix(SANDBOX), "bin", "bwrap");
  return watch(spawn(bubblewrap, [...namespaces, ...mounts, process.execPath, holder]));
}

function watch(child) {
  let printed = "";
  child.stdout.on("data", (chunk) => (printed += chunk));
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, says: (text) => expect.poll(() => printed, PATIENT).toBe(text) };
}

test.each([
  ["finishes", (child) => child.stdin.end()],
  ["is killed", (child) => child.kill("SIGKILL")],
])("a process in another container waits, until the holder %s", async (_how, end) => {
  const first = startContainer(1000);
  await first.says("holding\n");
  const second = startContainer(1001);
  await second.says("waiting\n");
  end(first.child);
  await second.says("waiting\nholding\n");
  second.child.stdin.end();
  await once(second.child, "close");
});

test("work in one process shares the lock, and another process can give up waiting for it", async () => {
  const { signal } = new AbortController();
  const ignore = () => undefined;
  await withMachineLock(signal, ignore, async () => {
    expect(await withMachineLock(signal, ignore, () => Promise.resolve("shared"))).toBe("shared");
    const other = watch(spawn(process.execPath, [holder]));
    const closed = once(other.child, "close");
    await other.says("waiting\n");
    other.child.kill("SIGUSR2");
    await other.says("waiting\ncancelled\n");
    await closed;
  });
});

test("without flock, the message says what is needed", async () => {
  const other = watch(spawn(process.execPath, [holder], { env: { PATH: scratch() } }));
  await other.says(
    "Hotpath takes turns to measure by locking /run/lock, and could not: spawn flock ENOENT. " +
      "It needs to read that folder, and to run flock, from util-linux.\n",
  );
});

test("a second process waits to measure until the first has stopped", async () => {
  const folder = scratch({ "endless.cpp": cppLoop("for (;;) benchmark::ClobberMemory();") });
  const first = startHotpath(["bench", join(folder, "endless.cpp")]);
  await expect.poll(runningPrograms, PATIENT).not.toEqual([]);
  const phases = [];
  const onProgress = ({ phase }) => {
    phases.push(phase);
    if (phase === "queued") first.child.kill();
  };
  const result = await testRunner().run(snippetJob("bench", { source: QUICK, language: "cpp" }), { onProgress });
  expect([result.status, ...phases.slice(0, 3)]).toEqual(["ok", "compiling", "queued", "warming"]);
  expect((await first.ended).stdout).toContain("cancelled");
});
