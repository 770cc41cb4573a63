// Folders stand in for cgroups here, as a machine has only one version of them. The processes are real.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { removeAbandoned } from "@runner/sandbox/cgroups";
import { takeDelegated } from "@runner/sandbox/delegation";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../scratch";
import { skipEvenInCi } from "../skips";

function cgroupOf(pids: number[]): string {
  return scratch({ "cgroup.controllers": "cpu memory pids\n", "cgroup.procs": `${pids.join("\n")}\n` });
}

function endedProcess(): number {
  return spawnSync(process.execPath, ["--version"]).pid;
}

test("a delegated cgroup is taken over although the runner has a child process", async (context) => {
  skipEvenInCi(context, process.platform !== "linux", "It needs Linux");
  const child = spawn("sleep", ["60"]);
  onTestFinished(() => void child.kill());
  const own = cgroupOf([process.pid, Number(child.pid), endedProcess()]);
  expect(await takeDelegated(own)).toBe(own);
  expect(readFileSync(join(own, "hotpath-runner", "cgroup.procs"), "utf8")).toContain(`${process.pid}\n${child.pid}\n`);
  expect(readFileSync(join(own, "cgroup.subtree_control"), "utf8")).toBe("+memory");
});

test("a runner that looks again finds the cgroup that it took before", async () => {
  const taken = scratch({ "hotpath-runner/cgroup.controllers": "memory\n" });
  expect(await takeDelegated(join(taken, "hotpath-runner"))).toBe(taken);
});

test("a cgroup that holds another program, in this PID namespace or another, is left alone", async (context) => {
  skipEvenInCi(context, process.platform !== "linux", "It needs Linux");
  for (const stranger of [process.ppid, 0]) {
    const own = cgroupOf([process.pid, stranger]);
    await expect(takeDelegated(own)).rejects.toThrow("shared with other programs");
    expect(existsSync(join(own, "hotpath-runner"))).toBe(false);
  }
});

test("a new job's cgroup is kept although its owner cannot be seen, and only old ones of ours are removed", async () => {
  const parent = scratch();
  const elsewhere = `hotpath-${endedProcess()}-new`;
  const old = ["hotpath-1-old", "hotpath-runner", "other"];
  for (const name of [elsewhere, ...old]) mkdirSync(join(parent, name));
  const yesterday = new Date(Date.now() - 24 * 60 * 60 * 1000);
  for (const name of old) utimesSync(join(parent, name), yesterday, yesterday);
  await removeAbandoned(parent);
  expect(readdirSync(parent).sort()).toEqual([elsewhere, "hotpath-runner", "other"]);
});
