import { listBytecode } from "@runner/assembly/bytecode";
import { refuteAssembly } from "@runner/assembly/claims";
import { diffListings } from "@runner/assembly/diff";
import { findFunction } from "@runner/assembly/lookup";
import { listNative } from "@runner/assembly/native";
import fc from "fast-check";
import { expect, test } from "vitest";

const lines = (...texts) => texts.map((text) => ({ text, sourceLine: 1 }));

test("a diff shows every line of both sides, in order, and pairs only equal ones", () => {
  const listing = fc.array(fc.constantFrom("ret", "add eax, 1", "nop", "call f")).map((texts) => lines(...texts));
  fc.assert(
    fc.property(listing, listing, (left, right) => {
      const rows = diffListings(left, right);
      expect(rows.flatMap((row) => row.left ?? [])).toEqual(left);
      expect(rows.flatMap((row) => row.right ?? [])).toEqual(right);
      for (const row of rows.filter(({ changed }) => !changed)) expect(row.left).toEqual(row.right);
    }),
  );
});

test("renumbered labels are no change, but another constant is", () => {
  const rows = diffListings(
    lines(".L2:", "jne .L2", "movsd xmm0, .LC0"),
    lines(".LBB3_7:", "jne .LBB3_7", "movsd xmm0, .LC1"),
  );
  expect(rows.map(({ changed }) => changed)).toEqual([false, false, true]);
});

test("listings too unlike to align are shown whole", () => {
  const many = (word) => lines(...Array.from({ length: 2000 }, (_, index) => `${word} ${index}`));
  expect(diffListings(many("add"), many("sub")).filter(({ left, right }) => left && right)).toHaveLength(2000);
});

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
      for (const line of listNative(start + assembly, ["a.cpp"]).flatMap((each) => each.lines)) {
        expect(line.text).toMatch(/^[^.]|:$/);
        expect(line.sourceLine === null || Number.isInteger(line.sourceLine)).toBe(true);
      }
    }),
  );
});

test("text that is not javap's lists no method", () => {
  fc.assert(fc.property(fc.string(), (text) => listBytecode(text).length === 0));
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
