import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bench, COMMAND, example, SLOW } from "../examples";
import { scratch } from "../scratch";
import { skipEvenInCi } from "../skips";

function skipIfPeerIsMissing(context, notes) {
  const missing = notes.filter((note) => note.includes("was left out: install"));
  context.skip(missing.length > 0, missing.join(" "));
}

test.for([
  ["packet-pipeline", "address"],
  ["disruptor", "thread"],
  ["disruptor", "address"],
  ["shared-memory-ipc", "address"],
  ["pairs-trading", "address"],
  ["fix-translator", "address"],
  ["tick-to-trade", "thread"],
])("%s passes its tests under the %s sanitizer", SLOW, async ([name, sanitizer]) => {
  const { code, out, errors } = await example([name, "--sanitize", sanitizer, "--", "test"]);
  expect(code, out + errors).toBe(0);
  expect(out).toMatch(/assertions: +[1-9]\d\d/);
});

test("the packet pipeline's steps agree, and it refuses a count that is none", SLOW, async () => {
  const { code, out } = await example(["packet-pipeline", "--", "run", "50", "1000"]);
  expect([code, new Set(out.match(/\d+ of 1000 .*/g)).size]).toEqual([0, 1]);
  expect(await example(["packet-pipeline", "--", "run", "-5"])).toMatchObject({
    code: 2,
    errors: expect.stringMatching(/whole numbers/),
  });
});

test("the Disruptor is compared with every peer, and each way of waiting is described", SLOW, async (context) => {
  skipEvenInCi(context, availableParallelism() < 2, "It needs two cores");
  const { peersOf, latencies, plots, notes } = await bench("disruptor");
  expect(peersOf("Disruptor/10")).toEqual(expect.arrayContaining(["MutexQueue", "BoostSpscQueue"]));
  expect(latencies.map(({ name }) => name)).toEqual(["MutexQueue", "Blocking", "Sleeping", "Yielding", "BusySpin"]);
  const allocated = plots.find(({ title }) => title === "Allocation").series.map(({ points }) => points[0].y > 0);
  expect(allocated).toEqual([true, false, false, false, false]);
  skipIfPeerIsMissing(context, notes);
  expect(peersOf("DisruptorBatched/1000000")).toHaveLength(7);
});

test("shared memory is compared with the floor, the kernel and iceoryx", SLOW, async (context) => {
  skipEvenInCi(context, availableParallelism() < 2, "It needs two cores");
  const { peersOf, plots, notes } = await bench("shared-memory-ipc");
  expect(peersOf("SharedMemory/hop:16")).toEqual(expect.arrayContaining(["CacheLineFloor", "Pipe", "UnixSocket"]));
  expect(plots.find(({ title }) => title === "Mesh rate").series.at(-1).name).toMatch(/^6 by 6/);
  skipIfPeerIsMissing(context, notes);
  expect(peersOf("SharedMemory/stream:16384")).toContain("Iceoryx");
});

test("lines cross a channel between commands, and its owner removes it on a signal", SLOW, async () => {
  const name = `test-${process.pid}`;
  const owner = spawn(process.execPath, [...COMMAND, "shared-memory-ipc", "--", "create", name]);
  await once(owner.stdout, "data");
  const [heard] = await Promise.all([
    example(["shared-memory-ipc", "--", "subscribe", name]),
    example(["shared-memory-ipc", "--", "publish", name], { input: "one\n\nthrée\n" }),
  ]).finally(() => owner.kill());
  await once(owner, "close");
  expect([heard.out, existsSync(`/dev/shm/ipc.${name}`)]).toEqual(["one\n\nthrée\n", false]);
});

test("a system builds away from the course, and one that does not build says why", SLOW, async () => {
  const env = { HOTPATH_OWN: scratch() };
  const folder = join(env.HOTPATH_OWN, "examples", "systems", "mine");
  mkdirSync(folder, { recursive: true });
  cpSync("examples/systems/disruptor", folder, { recursive: true });
  expect((await example(["mine"], { env })).out).toMatch(/^50000 sent, 50000 refused, 0 before/);
  writeFileSync(join(folder, "src", "orders.cpp"), "int main() { return oops; }");
  expect(await example(["mine"], { env })).toMatchObject({ code: 1, errors: expect.stringMatching(/'oops'|‘oops’/) });
});

test.for([
  [["absent"], /There are: disruptor, .*packet-pipeline/],
  [["jmpp", "--toolchain", "gcc-16"], /not a Java toolchain/],
  [["jmpp", "--sanitize", "thread"], /Only C\+\+/],
  [["disruptor", "--toolchain", "jdk-25"], /not a C\+\+ toolchain/],
  [["disruptor", "--", "bench", "--runs", "0"], /from 1 to 99/],
  [["disruptor", "--sanitize", "thread", "--", "bench"], /times mean nothing/],
])("example %j is a wrong call", ([args, message]) => {
  const { status, stderr } = spawnSync(process.execPath, [...COMMAND, ...args], { encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
