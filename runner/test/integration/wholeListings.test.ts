import { displayLinesOf } from "@runner/assembly/displayLines";
import { snippetJob } from "@runner/jobs/runner";
import { beforeAll, describe, expect, test } from "vitest";
import { unexplained } from "../sheets";
import { testRunner } from "./runners";

const runner = testRunner();

async function list(source, options) {
  const { status, message, functions } = await runner.run(snippetJob("asm", { source, language: "cpp", ...options }));
  expect([status, message]).toEqual(["ok", expect.anything()]);
  const sheet = (name) => displayLinesOf([functions.find((each) => each.name === name)], functions, "x86");
  const texts = (name) => sheet(name).map(({ text }) => text);
  return { functions, names: functions.map(({ name }) => name), sheet, texts };
}

const HANDWRITTEN = String.raw`
long ones(long word) { long count; asm("popcnt %1, %0" : "=r"(count) : "r"(word)); return count; }
long take(long from, long* amount) { asm("subq %1, %0" : "+a"(from) : "m"(amount[1])); return from; }
void wait() { asm volatile(".rept 3\n pause\n .endr"); }
void pad() { asm volatile(".rept 1000; nop; .endr"); }
void countDown(long n) { asm volatile("1: dec %0; jne 1b" : "+D"(n)); }
void bump(int* n) { asm volatile("lock; incl %0 # counts; nothing else" : "+m"(*n)); }
void stamp() { asm volatile(".byte 0x0f\n.byte 0x31" : : : "rax", "rdx"); }
void inIntel() { asm volatile(".intel_syntax noprefix\n add eax, 5\n .att_syntax" : : : "rax"); }
asm(".text\n .globl same\n same: movq %rdi, %rax\n ret");

struct Quote { Quote(int); ~Quote(); int price; };
Quote::Quote(int ticks) : price(ticks * 5) {}
Quote::~Quote() { asm volatile("nop"); }
[[gnu::noinline]] static int bid(int x) { return x * x + 13; }
[[gnu::noinline]] static int ask(int x) { return x * x + 13; }
extern "C" int spread(int x) { return ask(x + 1) - bid(x); }
extern "C" int width(int) __attribute__((alias("spread")));
double grow(double x) { return x * 1.5; }
void growBoth(double* x) { for (int i = 0; i < 2; ++i) x[i] *= 1.5; }
[[gnu::section("hot")]] int größe(int x) { static int zähler = 41; return zähler += x; }`;

describe.each([
  ["gcc-16", "intel"],
  ["gcc-16", "att"],
  ["clang-23", "intel"],
  ["clang-23", "att"],
])("%s in %s syntax", (toolchain, syntax) => {
  const either = (intel, att) => expect.stringMatching(syntax === "intel" ? intel : att);
  let listing;
  beforeAll(async () => {
    listing = await list(HANDWRITTEN, { toolchain, syntax });
  });

  test("inline assembly has its operands in the order of the listing's syntax", () => {
    expect(listing.texts("ones(long)")).toContainEqual(either(/^popcnt rax, rdi$/, /^popcntq? %rdi, %rax$/));
    expect(listing.texts("take(long, long*)")).toContainEqual(
      either(/^sub rax, qword ptr \[rsi ?\+ ?8\]$/i, /^subq 8\(%rsi\), %rax$/),
    );
    expect(listing.texts("bump(int*)")[0]).toEqual(either(/^lock inc dword ptr \[rdi\]$/i, /^lock incl \(%rdi\)$/));
    expect(listing.texts("inIntel()")).toContainEqual(either(/^add eax, 5$/, /^add eax, 5$|^addl \$5, %eax$/));
  });

  test("inline assembly keeps its repeats, its raw bytes and its labels", () => {
    expect(listing.texts("wait()").slice(0, -1)).toEqual(["pause", "pause", "pause"]);
    const padding = toolchain === "gcc-16" ? [".rept 1000", "nop", ".endr"] : Array(1000).fill("nop");
    expect(listing.texts("pad()").slice(0, -1)).toEqual(padding);
    const bytes = listing.sheet("stamp()").filter(({ kind }) => kind === "directive");
    expect(bytes.map(({ text }) => Number(text.replace(".byte ", "")))).toEqual([0x0f, 0x31]);
    expect(listing.sheet("countDown(long)").slice(0, 3)).toMatchObject([
      { text: "1:", depth: 1 },
      { sourceLine: 6, depth: 1 },
      { text: "jne 1b", target: 0 },
    ]);
    expect(unexplained(listing.names.flatMap(listing.sheet), "x86")).toEqual([]);
  });

  test("top-level assembly is a function", () => {
    expect(listing.texts("same")).toEqual([
      either(/^mov rax, rdi$/, /^movq %rdi, %rax$/),
      expect.stringMatching(/^ret/),
    ]);
  });

  test("each function is listed once, even if it shares its code, and has the constants that it names", () => {
    for (const name of ["Quote::Quote(int)", "Quote::~Quote()", "bid(int)", "ask(int)", "spread", "width"]) {
      expect(listing.names.filter((each) => each.startsWith(name))).toEqual([name]);
    }
    expect(listing.texts("ask(int)")).toEqual(listing.texts("bid(int)"));
    expect(listing.sheet("width")[0].comment).toBe("shares its code with spread");
    for (const name of ["grow(double)", "growBoth(double*)"]) {
      const sheet = listing.sheet(name);
      const reader = sheet.find(({ text }) => text.includes(".LC"));
      expect(sheet[reader.target].comment).toMatch(/^double 1\.5/);
    }
  });

  test("names need not be in ASCII, nor code in the usual section", () => {
    expect(listing.texts("größe(int)")).toContainEqual(expect.stringContaining("größe(int)::zähler"));
    expect(listing.texts("größe(int)::zähler")).toEqual([".long 41"]);
  });
});

describe.each(["gcc-16", "clang-23"])("%s", (toolchain) => {
  test("a file of variables lists their values, and the code that works out the rest", async () => {
    const source = `constexpr int square(int n) { return n * n; }
int area = square(83);
short sides[2] = {square(2), square(3)};
const char* words[] = {"bid", "ask"};
int lookUp();
int late = lookUp();`;
    const { names, texts } = await list(source, { toolchain });
    expect(names.slice(1)).toEqual(["area", "sides", "words", "late"]);
    expect(texts(names[0])).toContainEqual(expect.stringMatching(/^call lookUp\(\)/));
    expect(texts("area")).toEqual([".long 6889"]);
    expect(texts("sides").map((text) => text.split(" ")[1])).toEqual(["4", "9"]);
    expect(texts("words").join()).toMatch(/"bid".*"ask"/);
  });

  test("a library's function is listed, after the learner's, if a lambda of theirs is inside it", async () => {
    const source = `#include <algorithm>
#include <functional>
#include <iostream>
#include <thread>
std::function<int(int)> scaler() { return [](int x) { return x * 6007; }; }
void rank(int* from, int* to) { std::sort(from, to, [](int a, int b) { return (a ^ 12321) < (b ^ 12321); }); }
void inBackground(long& n) { std::thread([&n] { n += 515151; }).join(); }
void greet() { std::cout << "hello"; }`;
    const { functions, names } = await list(source, { toolchain });
    const linesWith = (name, number) =>
      functions
        .filter((each) => each.name.includes(name))
        .flatMap(({ lines }) => lines.filter(({ text }) => text.includes(number)).map(({ sourceLine }) => sourceLine));
    expect(linesWith("_M_invoke", "6007")).toEqual([5]);
    expect(linesWith("__introsort_loop", "12321")).toContain(6);
    expect(linesWith("_M_run", "515151")).toEqual([7]);
    expect(names.filter((name) => !name.includes("[clone")).slice(0, 4)).toEqual([
      "scaler()",
      "rank(int*, int*)",
      "inBackground(long&)",
      "greet()",
    ]);
    const sorting = functions.find(({ name }) => name.includes("__introsort_loop"));
    expect(sorting.fromLibrary).toBe(true);
    expect(sorting.lines.filter(({ text, sourceLine }) => text.startsWith("call") && sourceLine !== null)).toEqual([]);
    expect(names.join()).not.toContain("_M_manager");
  });
});
