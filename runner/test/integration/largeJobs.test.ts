import { createServer } from "@runner/http/server";
import { snippetJob } from "@runner/jobs/runner";
import { compareBuilds } from "@runner/statistics/builds";
import fastify from "fastify";
import { expect, onTestFinished, test } from "vitest";
import { testRunner } from "./runners";
import { program } from "./snippets";

const listing = (source, rest = {}) => snippetJob("asm", { source, language: "cpp", ...rest });

test("a long listing is whole, and its inline assembly is translated as a short one's is", async () => {
  const source = (copies) => `#define TEN(x) x x x x x x x x x x
int padded(int x) {
  asm volatile("addl $1, %0" : "+r"(x));
  asm volatile(${"TEN(".repeat(copies)}"nop\\n"${")".repeat(copies)});
  return x;
}`;
  const runner = testRunner();
  const [short] = (await runner.run(listing(source(1)))).functions;
  const [long] = (await runner.run(listing(source(5)))).functions;
  const others = ({ name, lines }) => [name, lines.filter(({ text }) => text !== "nop")];
  expect(others(long)).toEqual(others(short));
  expect(long.lines.length - short.lines.length).toBe(100_000 - 10);
});

test("names that are short only while they are mangled count towards the limit", async () => {
  const source = `template <class A, class B> struct Pair {};
template <int N> struct Nest { using Type = Pair<typename Nest<N - 1>::Type, typename Nest<N - 1>::Type>; };
template <> struct Nest<0> { using Type = int; };
void use(Nest<13>::Type*);
#define TEN(x) x x x x x x x x x x
void many() { TEN(TEN(TEN(TEN(use(nullptr);)))) }`;
  expect(await testRunner().run(listing(source))).toMatchObject({ status: "output-limit", functions: [] });
});

test("a program with too many single times keeps its figures, with which another baseline can be chosen", async () => {
  const source = `#include <hotpath.h>
int main() {
  for (int at = 0; at < 2000; ++at) {
    hotpath::time("slow", at % 2 ? 100 : 300);
    hotpath::time("quick", 50);
  }
}`;
  const result = await testRunner({ resultBytes: 16_384 }).run(program({ "a.cpp": source }));
  expect(result).toMatchObject({ status: "ok", benchmarks: [{ ns: 200 }, { ns: 50 }], comparisons: [{ speedup: 4 }] });
  expect(result.notes).toContainEqual(expect.stringContaining("too many single times"));
  expect(compareBuilds([result], "quick").comparisons).toMatchObject([{ speedup: 0.25 }]);
});

test("one learner's requests to a Compiler Explorer go one at a time, and another's go past them", async () => {
  const held = [];
  const explorer = fastify({ forceCloseConnections: true });
  explorer.get("/api/compilers/c++", () => [{ id: "g12", name: "gcc 12" }]);
  explorer.post("/api/compiler/g12/compile", async ({ body }) => {
    if (body.source === "flood") await new Promise((resolve) => held.push(resolve));
    return { code: 0, asm: [] };
  });
  onTestFinished(() => explorer.close());
  const explorerUrl = await explorer.listen({ port: 0, host: "127.0.0.1" });
  const app = await createServer(testRunner(), { explorerUrl });
  const list = async (content, remoteAddress) => {
    const payload = { language: "cpp", toolchain: "ce:g12", files: [{ name: "a.cpp", content }] };
    return (await app.inject({ method: "POST", url: "/api/v1/explorer/asm", payload, remoteAddress })).statusCode;
  };
  const flood = Array.from({ length: 34 }, () => list("flood", "127.0.0.2"));
  expect(await Promise.race(flood)).toBe(429);
  expect(await list("int x;", "127.0.0.3")).toBe(200);
  await expect.poll(() => held.length).toBe(1);
});
