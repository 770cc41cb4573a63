import { countInstructions, describeCounts } from "@runner/assembly/instructionCounts";
import { diffListings, unified } from "@runner/assembly/diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sheet } from "../sheets";

const changes = (left, right, ignoreRegisters) =>
  diffListings(sheet(left), sheet(right), ignoreRegisters)
    .map(({ changed }) => Number(changed))
    .join("");

test("a diff shows every line of both sides once and in order, and pairs only equal ones", () => {
  const listing = fc
    .array(fc.constantFrom("ret", "add eax, 1", "nop", "call f"))
    .map((texts) => sheet(texts.join("; ")));
  fc.assert(
    fc.property(listing, listing, (left, right) => {
      for (const rows of [diffListings(left, right), unified(diffListings(left, right))]) {
        expect(rows.flatMap((row) => row.left ?? [])).toEqual([...left.keys()]);
        expect(rows.flatMap((row) => row.right ?? [])).toEqual([...right.keys()]);
        for (const row of rows.filter(({ changed }) => !changed))
          expect(left[row.left].text).toBe(right[row.right].text);
      }
    }),
  );
});

test.each([
  ["renumbered labels", ".L2:; jne .L2", ".LBB3_7:; jne .LBB3_7", "00"],
  ["a jump to another place", ".L1:; nop; .L2:; jne .L1", ".L1:; nop; .L2:; jne .L2", "0001"],
  [
    "another spelling",
    "mov eax, DWORD PTR [rdi+rsi*4]; call f()@PLT",
    "mov eax, dword ptr [rdi + 4*rsi]; call f()",
    "00",
  ],
  [
    "a renamed constant",
    "addsd xmm0, QWORD PTR .LC0[rip] -- .LC0:; .quad 1",
    "addsd xmm0, qword ptr [rip + .LCPI1_0] -- .LCPI1_0:; .quad 1",
    "000",
  ],
  [
    "another value",
    "addsd xmm0, QWORD PTR .LC0[rip] -- .LC0:; .quad 1",
    "addsd xmm0, QWORD PTR .LC0[rip] -- .LC0:; .quad 2",
    "101",
  ],
  ["numbered labels", "1:; nop; 1:; jne 1b", ".L1:; nop; again:; jnz again", "0000"],
  ["a jump to another numbered label", "1:; nop; jne 1b; 1:", "1:; nop; jne 1f; 1:", "0010"],
  [
    "a jump table in another order",
    ".L1:; nop; .L2:; ret -- .L9:; .long .L1-.L9; .long .L2-.L9",
    ".L1:; nop; .L2:; ret -- .L9:; .long .L2-.L9; .long .L1-.L9",
    "0000011",
  ],
  ["one entry of a table", "ret -- t:; .long 1; .long 2; .long 3", "ret -- t:; .long 1; .long 7; .long 0x3", "00010"],
  ["raw bytes in another spelling", ".byte 0x0f, 0x31; ret", ".byte 15; .byte 49; ret", "000"],
])("%s", (_what, left, right, expected) => expect(changes(left, right)).toBe(expected));

test("one column shows an unchanged constant in one side's spelling only", () => {
  const rows = diffListings(sheet("ret -- t:; .long 1; .long 0"), sheet("ret -- t:; .quad 1"));
  expect(unified(rows, "left").map(({ left }) => left)).toEqual([0, 1, 2, 3]);
  expect(unified(rows, "right").map(({ right }) => right)).toEqual([0, 1, 2]);
});

test("registers can be ignored, but not their widths, nor naming one twice", () => {
  const left = "add eax, edx; add eax, edx; xor eax, eax";
  const right = "add ecx, r8d; add rax, rdx; xor eax, edx";
  expect([changes(left, right), changes(left, right, true)]).toEqual(["111", "011"]);
});

test("listings too unlike to align are shown whole", () => {
  const many = (word) => Array.from({ length: 2500 }, (_, index) => `${word} eax, ${index}`).join("; ");
  expect(changes(many("add"), many("sub"))).toBe("1".repeat(2500));
});

test("the summary counts by kind, in either syntax", () => {
  const intel =
    "cmp DWORD PTR [rdi], 1; jle .L2; add DWORD PTR [rsi], 1; lea rax, [rdi+1]; call g(); pxor xmm0, xmm0; jmp h()";
  const att = "cmpl $1, (%rdi); jle .L2; addl $1, (%rsi); leaq 1(%rdi), %rax; callq g(); pxor %xmm0, %xmm0; jmp h()";
  const counts = (text) => countInstructions(sheet(text));
  expect(counts(intel)).toEqual({ instructions: 7, branches: 1, calls: 2, loads: 2, stores: 1, vectorBits: 0 });
  expect(counts(att)).toEqual(counts(intel));
  expect(describeCounts(counts("add eax, 1; jne .L1"), counts("vpaddd ymm0, ymm0, ymm1; nop"))).toEqual([
    "branches 1 → 0",
    "vectors none → 256-bit",
  ]);
});

describe("loops", () => {
  const depths = (text) =>
    sheet(text)
      .map(({ depth }) => depth)
      .join("");

  test.each([
    ["nested ones", ".L1:; nop; .L2:; jne .L2; jne .L1; ret", "112210"],
    ["a jump backwards that is none", "je .L2; .L1:; ret; .L2:; jmp .L1", "00000"],
    [
      "one through a jump table",
      ".L1:; jmp rax; .L2:; jmp .L1; .L3:; ret -- .L9:; .long .L2-.L9; .long .L3-.L9",
      "111100000",
    ],
  ])("%s", (_what, text, expected) => expect(depths(text)).toBe(expected));

  test("the timed one is between the library's two calls", () => {
    const loop = (label) => `${label}:; jne ${label}`;
    const text = [
      loop(".L1"),
      "call benchmark::State::StartKeepRunning()",
      loop(".L2"),
      "call benchmark::State::FinishKeepRunning()",
      loop(".L3"),
    ];
    expect(
      sheet(text.join("; "))
        .filter(({ timed }) => timed)
        .map((line) => line.text),
    ).toEqual([".L2:", "jne .L2"]);
  });

  test("every jump finds its label, and with only forward jumps there is no loop", () => {
    fc.assert(
      fc.property(fc.array(fc.nat(5), { minLength: 1 }), (steps) => {
        const lines = sheet(
          `${steps.map((step, at) => `.L${at}:; jne .L${Math.min(at + 1 + step, steps.length)}`).join("; ")}; .L${steps.length}:`,
        );
        for (const { kind, text, target, depth } of lines) {
          expect(depth).toBe(0);
          if (kind === "instruction") expect(`jne ${lines[target].text}`).toBe(`${text}:`);
        }
      }),
    );
  });
});
