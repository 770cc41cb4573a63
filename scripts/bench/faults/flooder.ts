// The learner who keeps every queue as full as the server lets them, with the slowest work that they can think of.
import { setTimeout as sleep } from "node:timers/promises";
import type { Challenge } from "../../../runner/src/experiments/challenges";
import { lessonCode } from "../snippets";
import type { Person } from "./person";

/** Three queues at this pace stay just within the limit on an account's requests. */
const EVERY_MS = 200;
const HUGE_LISTING_EVERY = 3;

const ENDLESS = `#include <benchmark/benchmark.h>
void Endless(benchmark::State&) { for (;;) benchmark::ClobberMemory(); }
BENCHMARK(Endless);`;
const MILLION_LINES = `#define TEN(x) x x x x x x x x x x
void f() { asm volatile(TEN(TEN(TEN(TEN(TEN(TEN("nop\\n"))))))); }`;

export interface FloodCounts {
  queue: string;
  accepted: number;
  refused: number;
}

const cppJob = (kind: string, source: string, count: number): object => ({
  kind,
  files: [{ name: "flood.cpp", content: `${source}\n// ${count}\n` }],
});

function listing(count: number): object {
  if (count % HUGE_LISTING_EVERY === HUGE_LISTING_EVERY - 1) return cppJob("asm", MILLION_LINES, count);
  return { kind: "asm", machineCode: true, ...lessonCode("java", count) };
}

/** Goes on until the signal, and then cancels the jobs. */
export function flood(person: Person, challenge: Challenge, signal: AbortSignal): Promise<FloodCounts[]> {
  const { page } = person;
  const fill = async (queue: string, path: string, bodyOf: (count: number) => object): Promise<FloodCounts> => {
    const ids: string[] = [];
    let refused = 0;
    while (!signal.aborted) {
      await person.signInIfAsked();
      try {
        ids.push((await page.api<{ id: string }>("POST", path, bodyOf(ids.length))).id);
      } catch (error) {
        if (error instanceof page.ApiError && error.status === 429) refused += 1;
      }
      await sleep(EVERY_MS);
    }
    if (path === "jobs") await Promise.allSettled(ids.map((id) => page.api("DELETE", `jobs/${id}`)));
    return { queue, accepted: ids.length, refused };
  };
  return Promise.all([
    fill("listings", "jobs", listing),
    fill("measurements", "jobs", (count) => cppJob("bench", ENDLESS, count)),
    fill("submissions", `challenges/${challenge.name}/submissions`, (count) => ({
      source: `${challenge.original}// ${count}\n`,
    })),
  ]);
}
