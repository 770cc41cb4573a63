// What "Open in Compiler Explorer" sends compiles as it does there: alone, with a bare compiler and the libraries named.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Home } from "@runner/toolchains/locations";
import { ABSEIL, BENCHMARK, BOOST, TOOLCHAINS, toolchainFor } from "@runner/toolchains/pinned";
import { expect, test } from "vitest";
import { explorerState } from "../../../website/src/sharing/explorerState";
import { snippetOf } from "../../../website/src/snippet/snippet";
import { scratch } from "../scratch";

const home = new Home();
const COMPONENTS = { abseil: ABSEIL, benchmark: BENCHMARK, boost: BOOST };
const offered = (language) =>
  TOOLCHAINS.filter((each) => each.language === language).map(({ id, version, defaultFlags }) => ({
    id,
    version,
    flags: defaultFlags.join(" "),
  }));
const toolchains = { cpp: offered("cpp"), java: offered("java") };

function expectToCompile(language, texts) {
  const files = Object.entries(texts).map(([name, content]) => ({ name, content }));
  const { sessions } = explorerState(snippetOf("", language, files, toolchains), toolchains[language], undefined);
  const toolchain = toolchainFor(language);
  for (const { source, compilers } of sessions) {
    const [{ options, libs }] = compilers;
    const path = join(scratch(), `example.${language}`);
    writeFileSync(path, source);
    const includes = libs.flatMap(({ name }) => ["-isystem", join(home.prefix(COMPONENTS[name]), "include")]);
    const program = join(home.prefix(toolchain), toolchain.driver);
    const own = language === "cpp" ? ["-fsyntax-only", "-Werror", ...includes] : [];
    const { status, stderr } = spawnSync(program, [...options.split(" ").filter(Boolean), ...own, path]);
    expect(status, `${stderr}\n${source}`).toBe(0);
  }
  return sessions;
}

test("the learner's headers come with it, however they are included", () => {
  expectToCompile("cpp", {
    "main.cpp": `/*
#include "once.h"
*/
#ifdef NEVER
#include "once.h"
#endif
  #  include"./once.h" /* a comment that
  goes on */
#include "guarded.h"
#include "once.h"
#define NAME first
#include "twice.inc"
#undef NAME
#define NAME second
#include "twice.inc"
int sum = Once{}.value + Guarded{}.value + first + second;`,
    "once.h": '// Once.\n# pragma once\n#include "guarded.h"\nstruct Once { int value; }; // No line end',
    "guarded.h": '#ifndef GUARDED\n#define GUARDED\n#include "once.h"\nstruct Guarded { int value; };\n#endif\n',
    "twice.inc": "int NAME;\n",
  });
});

test("each source file is compiled by itself", () => {
  const unit = (name) =>
    `#include "shared.h"\nstatic int helper() { return kOne; }\nint ${name}() { return helper(); }`;
  const texts = { "a.cpp": unit("a"), "b.cpp": unit("b"), "shared.h": "#pragma once\nconstexpr int kOne = 1;" };
  expect(expectToCompile("cpp", texts)).toHaveLength(2);
});

test("libraries come with it, as do the headers and flags that Hotpath adds", () => {
  expectToCompile("cpp", {
    "a.cpp": '#include "uses.h"\n#ifndef _OPENMP\n#error\n#endif\n#pragma omp declare simd\nint f(int);',
    "uses.h": "#include <absl/base/macros.h>\n#include <boost/version.hpp>",
  });
  expectToCompile("cpp", { "a.cpp": "void A(benchmark::State&) { std::deque<int> queue; }\nBENCHMARK(A);" });
});

test("Java's files become one, whatever their packages and kinds of class", () => {
  expectToCompile("java", {
    "Main.java": `package app;
import java.util.List;
import static app.prices.Price.zero;
import app.prices.Price;
public abstract class Main implements Runnable {
  public void run() { List<Price> all = List.of(zero()); String text = "} public import a.b;"; }
}`,
    "Price.java": `package app.prices;
import jdk.incubator.vector.IntVector;
public record Price(int ticks) { public static Price zero() { return new Price(IntVector.SPECIES_128.length()); } }`,
  });
});
