import { listBytecode } from "@runner/assembly/bytecode";
import { refuteAssembly } from "@runner/assembly/claims";
import { compiledMethods } from "@runner/assembly/jit";
import { findFunction } from "@runner/assembly/lookup";
import { listNative } from "@runner/assembly/native";
import { clangRemarks, gccRemarks } from "@runner/assembly/remarks";
import fc from "fast-check";
import { expect, test } from "vitest";

const lines = (...texts) => texts.map((text) => ({ text, sourceLine: 1 }));

test("any mixture of assembler lines lists no directive, and only whole line numbers", () => {
  const pieces = [
    ".type f, @function",
    "f:",
    '.file 1 "/src/a.cpp"',
    ".loc 1 3 0",
    ".loc 2",
    ".loc 1 x",
    ".L1:",
    "jmp .L1",
    ".size f",
  ];
  const text = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { size: "medium" })
    .map((each) => each.join("\n"));
  fc.assert(
    fc.property(text, (assembly) => {
      const start = '.file 1 "/src/a.cpp"\n.type f, @function\nf:\n.loc 1 1 0\n';
      for (const line of listNative(start + assembly, ["a.cpp"]).own.flatMap((each) => each.lines)) {
        expect(line.text).toMatch(/^[^.]|:$/);
        expect(line.sourceLine === null || Number.isInteger(line.sourceLine)).toBe(true);
      }
    }),
  );
});

test("text that is not javap's lists no method", () => {
  fc.assert(fc.property(fc.string(), (text) => listBytecode(text).length === 0));
});

test("other text has no remarks and no compiled methods", () => {
  fc.assert(
    fc.property(
      fc.string(),
      (text) => [gccRemarks(text, ["a"]), clangRemarks(text, ["a"]), compiledMethods(text)].flat().length === 0,
    ),
  );
});

test("a function is found by its short name, and not by a part of another's", () => {
  const names = [
    "resum(int)",
    "sum(int) [clone .cold]",
    "ns::sum[abi:cxx11](int)",
    "Orders.keep(int[])",
    "int at<4, true>(int)",
  ];
  const find = (name) =>
    findFunction(
      names.map((each) => ({ name: each, file: "", lines: [] })),
      name,
    )?.name;
  expect(["sum", "keep", "at<4, true>", "um"].map(find)).toEqual([...names.slice(2), undefined]);
});

test("a claim that something is absent cannot hold of nothing", () => {
  const functions = [{ name: "f()", file: "a.cpp", lines: lines("call g", "ret") }];
  const refute = (claim) => refuteAssembly(claim, functions, [{ name: "a.cpp", content: "g();\nh();" }]);
  expect(refute({ function: "f", lacks: "^j" })).toBeUndefined();
  expect(refute({ function: "f", lacks: "^call" })).toBe('f has "call g"');
  expect(refute({ function: "f", has: "^j" })).toContain("no instruction");
  expect(refute({ function: "f", line: "h()", lacks: "^j" })).toContain("has no instructions");
  expect(refute({ function: "g", lacks: "^j" })).toContain("no function g");
});
