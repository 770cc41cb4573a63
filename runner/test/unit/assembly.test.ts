import { listBytecode } from "@runner/assembly/bytecode/javap";
import { refuteAssembly } from "@runner/assembly/assemblyClaims";
import { findLoops } from "@runner/assembly/loops";
import { statementsIn } from "@runner/assembly/native/inlineAssembly";
import { withTranslatedBlocks } from "@runner/assembly/native/inlineTranslation";
import { compiledMethods } from "@runner/assembly/jitLog";
import { findFunction } from "@runner/assembly/lookup";
import { roughName } from "@runner/assembly/symbols/mangling";
import { shortName } from "@runner/assembly/symbols/shortName";
import { x86 } from "@runner/assembly/x86";
import { listNative } from "@runner/assembly/native/listing";
import { clangRemarks, gccRemarks } from "@runner/assembly/native/remarks";
import { canonicalForm } from "@runner/assembly/x86/canonicalForm";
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
      for (const line of listNative(start + assembly, x86, [{ name: "a.cpp", content: "" }]).own.flatMap(
        (each) => each.lines,
      )) {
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
  const refute = (claim) => refuteAssembly(claim, functions, [{ name: "a.cpp", content: "g();\nh();" }], "x86");
  expect(refute({ function: "f", lacks: "^j" })).toBeUndefined();
  expect(refute({ function: "f", lacks: "^call" })).toBe('f has "call g"');
  expect(refute({ function: "f", has: "^j" })).toContain("no instruction");
  expect(refute({ function: "f", line: "h()", lacks: "^j" })).toContain("has no instructions");
  expect(refute({ function: "g", lacks: "^j" })).toContain("no function g");
});

test.each([
  [
    "typename std::enable_if<(A<Tp>::value && (sizeof (Tp) <= sizeof (Tp*)))>::type b::Keep(Tp&) [with Tp = int]",
    "Keep",
  ],
  ["(anonymous namespace)::sum(int const*) [clone .isra.0]", "sum"],
  ["größe(int)", "größe"],
  ["sum.constprop.isra", "sum"],
  ["bool std::operator==<char>(A<char> const&)", "operator=="],
  ["std::vector<int, std::allocator<int> >::~vector()", "~vector"],
  ["decltype (f(0)) call<void (int)>(int)", "call"],
])("%s is short for %s", (name, short) => {
  expect(shortName(name)).toBe(short);
});

test("a name that cannot be demangled keeps its identifiers", () => {
  expect(["_ZN2ns5twiceIiQ1xEET_S1_", "_Z1fIiQ1xEvv.cold", "_Zpl"].map(roughName)).toEqual([
    "ns::twice<…>(…)",
    "f<…>(…).cold",
    "_Zpl",
  ]);
});

test("gcc's reason for not vectorising is the remark that follows, and no later one", () => {
  const report = [
    "3:1: missed: couldn't vectorize loop",
    "4:1: missed: SLP build failed.",
    "9:1: missed: not vectorized: other",
  ];
  expect(gccRemarks(report.map((line) => `a:${line}`).join("\n"), ["a"])).toMatchObject([
    { line: 3, detail: "SLP build failed" },
  ]);
});

test("a loop with two ways in is one loop", () => {
  const code = ["je .La", "jmp .Lb", ".La:", "nop", ".Lb:", "je .Lc", "jne .La", ".Lc:", "jne .Lb", "ret"];
  expect(findLoops({ lines: lines(...code) }, x86).depths).toEqual([0, 0, 1, 1, 1, 1, 1, 1, 1, 0]);
});

test("inline assembly has the same statements however they are separated and commented", () => {
  const statement = fc.constantFrom("1:", "again:", "lock incl (%rdi)", '.ascii "a;  #b"', "mov %fs:0, %rax", "nop");
  const separator = fc.constantFrom(";", "\n\t", " # a; b\n", " /* c\n d */ ; ");
  fc.assert(
    fc.property(fc.array(fc.tuple(statement, separator)), (parts) => {
      const block = parts.flat().join("").replaceAll("lock ", "lock;\t");
      expect(statementsIn(block, x86.assembler)).toEqual(parts.map(([text]) => text));
    }),
  );
});

test("no inline assembly, however broken, stops a listing or a diff", () => {
  const words = [
    ".rept 2",
    ".endr",
    ".macro m",
    ".popsection",
    ".set a,a",
    "a:",
    "1:",
    ".zero -1",
    "movq",
    "%rax",
    "$",
  ];
  const piece = fc.oneof(fc.constantFrom(...words, ..."\n ,()[]{}*<\\\"';"), fc.string({ unit: "grapheme" }));
  fc.assert(
    fc.property(fc.array(piece, { size: "medium" }), (pieces) => {
      const assembly = `#APP\n${pieces.join("")}\n#NO_APP\n.type f, @function\nf:\nret\n`;
      const { own, library } = listNative(
        withTranslatedBlocks(assembly, assembly, x86.assembler),
        x86,
        [{ name: "a", content: "" }],
        true,
      );
      for (const { text } of own.flatMap((each) => each.lines)) expect(canonicalForm(text)).toBeTypeOf("string");
      expect(library.map(({ name }) => name)).toEqual(["f"]);
    }),
  );
});

test("a constant that gcc keeps inside a larger one has only the bytes that are read", () => {
  const assembly = `.file 1 "a.cpp"; .type f, @function; f:; .loc 1 1; mulss .LC0(%rip), %xmm0; .size f
    .section .rodata.cst8; .LC1:; .long 0; .long 1075838976; .long 7; .set .LC0,.LC1+4`;
  const [{ data }] = listNative(assembly.replaceAll(";", "\n"), x86, [{ name: "a.cpp", content: "" }]).own;
  expect(data).toMatchObject([{ text: ".LC0:", comment: "float 2.5" }, { text: ".long 1075838976" }]);
});
