import { displayLinesOf } from "@runner/assembly/displayLines";
import { snippetJob } from "@runner/jobs/runner";
import { describe, expect, test } from "vitest";
import { instructions, unexplained } from "../sheets";
import { testRunner } from "./runners";
import { javaClass } from "./snippets";

const runner = testRunner();
const list = (source, more = {}) => runner.run(snippetJob("asm", { source, language: "cpp", ...more }));

const DEFAULTS = ["gcc-16", "clang-23"];

describe.each(DEFAULTS)("%s", (toolchain) => {
  test("inlined library code is on the line that called it", async () => {
    const source = `#include <algorithm>
#include <numeric>
#include <vector>
double both(const std::vector<int>& counts, const std::vector<double>& prices) {
  int product = std::accumulate(counts.begin(), counts.end(), 1, std::multiplies<>());
  double sum = std::accumulate(prices.begin(), prices.end(), 0.0);
  return product / sum;
}`;
    const [{ lines }] = (await list(source, { toolchain })).functions;
    const linesOf = (pattern) => [
      ...new Set(lines.filter(({ text }) => pattern.test(text)).map(({ sourceLine }) => sourceLine)),
    ];
    expect([linesOf(/^imul/), linesOf(/^addsd/), linesOf(/^divsd/)]).toEqual([[5], [6], [7]]);
  });

  test("a function has its jump table and constants, in either syntax, and library code is there on request", async () => {
    const source = `#include <map>
int g(int);
void note(const char*);
double pick(int kind, double price, std::map<int, int>& seen) {
  switch (kind) {
    case 0: return g(1);
    case 1: return g(7) * 2.5;
    case 2: note("a # b; c"); return price;
    case 3: return g(9) + price;
    case 4: seen.clear(); return g(3);
  }
  return price;
}`;
    for (const syntax of ["intel", "att"]) {
      const { functions, libraryFunctions } = await list(source, { toolchain, syntax, library: true });
      const sheet = displayLinesOf([functions[0]], functions, "x86");
      expect(sheet.some(({ text }) => text.includes("%"))).toBe(syntax === "att");
      expect(sheet.filter(({ kind, target }) => kind === "data" && sheet[target]?.kind === "label")).toHaveLength(5);
      expect(sheet.map(({ comment }) => comment)).toContain("double 2.5");
      expect(sheet.filter(({ text }) => text.includes('"a # b; c"'))).toHaveLength(1);
      expect(unexplained(sheet, "x86")).toEqual([]);
      expect(libraryFunctions.map(({ name }) => name)).toContainEqual(expect.stringContaining("_M_erase"));
      expect(functions.map(({ name }) => name).join()).not.toContain("_M_erase");
    }
  });

  test("a template with concepts is demangled", async () => {
    const source = `#include <concepts>
template <std::integral T> T twice(T x) { return 2 * x; }
template <std::convertible_to<long> T> requires (sizeof(T) > 1) T thrice(T x) { return 3 * x; }
template int twice(int);
template int thrice(int);`;
    const { functions } = await list(source, { toolchain });
    expect(functions.map(({ name }) => name)).toEqual([
      expect.stringMatching(/^(int )?twice</),
      expect.stringMatching(/^(int )?thrice</),
    ]);
  });

  test("remarks say what was inlined and vectorised, and why not", async () => {
    const source = `int outside(int);
static int twice(int x) { return 2 * x; }
int sum(const int* all, int count) {
  int total = 0;
  for (int i = 0; i < count; ++i) total += twice(all[i]);
  for (int i = 0; i < count; ++i) total += outside(i);
  return total;
}`;
    expect((await list(source, { toolchain, flags: "-O3", remarks: true })).remarks).toEqual(
      expect.arrayContaining(
        [
          [5, "inlined", /^Inlined twice\.$/],
          [5, "vectorised", /128-bit|4 values/],
          [6, "not-inlined", /outside: .*body/],
          [6, "not-vectorised", /^Did not vectorise the loop/],
        ].map(([line, kind, message]) => ({
          file: "snippet.cpp",
          line,
          kind,
          message: expect.stringMatching(message),
        })),
      ),
    );
  });
});

test("gcc's cold part belongs to its function, and a jump can be followed into it", async () => {
  const { functions } = await list(
    "[[gnu::cold]] void fail();\nint f(int x) { if (x < 0) { fail(); return 7; } return x; }",
  );
  expect(functions.map(({ name, parent }) => [name, parent])).toEqual([
    ["f(int)", undefined],
    ["f(int) [clone .cold]", "f(int)"],
  ]);
  const sheet = displayLinesOf([functions[0]], functions, "x86");
  expect(sheet[sheet.find(({ text }) => text.startsWith("js")).target].owner.name).toContain(".cold");
});

describe("Java", () => {
  test("C2's code for a benchmark has its loop, its lines and its calls", async () => {
    const source = javaClass(`int a = 3;
      @CompilerControl(CompilerControl.Mode.DONT_INLINE) static int kept(int x) { return x ^ 0x5555; }
      @Benchmark public int work() {
        return kept(a) * 12345;
      }`);
    const { functions } = await list(source, { language: "java", machineCode: true });
    expect(functions[0].name).toBe("AnyName.work() in JMH's loop");
    const timed = instructions([functions[0]]).flatMap(({ timed, text, sourceLine }) =>
      timed ? [[text, sourceLine]] : [],
    );
    expect(timed).toContainEqual(["call kept", 6]);
    expect(timed.map(([text]) => text)).toContainEqual(expect.stringMatching(/^imul .*0x3039$/));
    expect(functions.find(({ name }) => name === "AnyName.kept()").lines.map(({ text }) => text)).toContainEqual(
      expect.stringMatching(/^xor .*0x5555/),
    );
  });

  test("machine code needs a benchmark", async () => {
    expect(await list("class A {}", { language: "java", machineCode: true })).toMatchObject({
      status: "no-benchmarks",
    });
  });
});
