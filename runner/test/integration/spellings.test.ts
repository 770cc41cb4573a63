import { diffListings } from "@runner/assembly/diff";
import { constantLines } from "@runner/assembly/data/constantLines";
import { x86 } from "@runner/assembly/x86";
import { toIntelSyntax } from "@runner/assembly/x86/intelSyntax";
import { displayLinesOf } from "@runner/assembly/displayLines";
import { canonicalForm } from "@runner/assembly/x86/canonicalForm";
import { snippetJob } from "@runner/jobs/runner";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assemble } from "../assembler";
import { scratch } from "../scratch";
import { instructions, sheet, unexplained } from "../sheets";
import { testRunner } from "./runners";

const runner = testRunner();
const folder = scratch({});

const fragmentsOf = (syntax, text) =>
  text
    .trim()
    .split(/\s*[\n|]\s*/)
    .map((each) => ({ syntax, text: each }));
const differ = (left, right) => diffListings(left, right).some(({ changed }) => changed);

const INTEL = fragmentsOf(
  "intel",
  `lea eax, [0+rdi*4] | lea eax, [4*rdi] | lea eax, [rdi*8] | lea eax, [rdi] | lea eax, [rdi*1] | lea rax, [4*rdi]
   lea eax, [rdi+rsi] | lea eax, [rdi + 1*rsi] | lea eax, [rsi+rdi] | lea eax, [rbp+0] | lea eax, [rbp]
   mov eax, DWORD PTR [rdi+16] | mov eax, dword ptr [rdi + 0x10] | mov eax, [rdi-16] | mov eax, DWORD PTR -16[rdi]
   mov eax, DWORD PTR fs:x@tpoff | mov eax, dword ptr fs:[x@TPOFF] | mov eax, DWORD PTR gs:x@tpoff
   mov rax, QWORD PTR fs:40 | mov rax, qword ptr fs:[40] | mov rax, QWORD PTR x[rip+8] | mov rax, qword ptr [rip + x+8]
   mov rax, QWORD PTR x[rip] | mov rax, QWORD PTR x@GOTPCREL[rip] | mov rax, QWORD PTR x
   mov eax, -1 | mov eax, 4294967295 | mov eax, 0xffffffff | mov rax, -1 | mov rax, 4294967295 | movabs rax, 4294967295
   movabs rax, -1 | cmp al, -128 | cmp al, 128 | cmp eax, 128 | cmp eax, -128 | add eax, 010 | add eax, 8 | add eax, 10
   mov edi, OFFSET FLAT:x | mov edi, offset x | inc DWORD PTR [rdi] | inc QWORD PTR [rdi] | lock inc DWORD PTR [rdi]
   sal eax | shl eax, 1 | sar eax, 1 | shl DWORD PTR [rdi], cl | shl BYTE PTR [rdi], cl | imul eax, 3 | imul eax, eax, 3
   movsx rax, edi | movsxd rax, edi | movzx eax, BYTE PTR [rdi] | movzx eax, WORD PTR [rdi]
   test eax, [rdi] | test DWORD PTR [rdi], eax | test eax, edx | test edx, eax | rep bsf eax, edi | tzcnt eax, edi
   bsf eax, edi | rep nop | pause | nop | rep stosq | rep stosq qword ptr es:[rdi], rax | rep stosd
   jz f | je f | jne f | jnb f | jae f | setc al | setb al | cmovs eax, edx | cmovl eax, edx | call f | call f@PLT
   jmp rax | jmp [QWORD PTR [rax]] | jmp qword ptr [rax] | ret | cmpltsd xmm0, xmm1 | cmpsd xmm0, xmm1, 1
   cmplesd xmm0, xmm1 | vpcmpd k1, zmm0, zmm1, 1 | vpcmpltd k1, zmm0, zmm1 | vpcmpd k1, zmm0, zmm1, 0
   vpcmpeqd k1, zmm0, zmm1 | pblendvb xmm1, xmm2, xmm0 | pblendvb xmm1, xmm2 | movq xmm0, rax | movd xmm0, eax
   vmovdqu32 zmm0{k1}{z}, ZMMWORD PTR [rdi] | vmovdqu32 zmm0 {k1} {z}, zmmword ptr [rdi] | vmovdqu32 zmm0{k1}, [rdi]
   vpaddd zmm0, zmm1, DWORD BCST [rdi] | vpaddd zmm0, zmm1, dword ptr [rdi]{1to16} | vpaddd zmm0, zmm1, [rdi]
   fadd st, st(1) | fadd st(1) | fadd st(1), st | fsubp st(1), st | fsubrp st(1), st | fimul DWORD PTR [rdi]`,
);
const ATT = fragmentsOf(
  "att",
  `leal 0(,%rdi,4), %eax | leal (,%rdi,4), %eax | leal (%rdi,%rsi,1), %eax | movl %fs:x@tpoff, %eax | movq x+8(%rip), %rax
   movq 8+x(%rip), %rax | movq x@GOTPCREL(%rip), %rax | movl $0xffffffff, %eax | movl $x, %edi | jmp *%rax | jmpq *%rax
   jmp *(%rax) | jmpq *(%rax) | retq | callq f@PLT | cmovsl %edx, %eax | cmovs %edx, %eax | cmovll %edx, %eax
   cmovl %edx, %eax | sall %eax | shll $1, %eax | incl (%rdi) | incq (%rdi) | movslq %edi, %rax | movzbl (%rdi), %eax
   movzwl (%rdi), %eax | rep stosl | movq %rax, %xmm0 | movd %rax, %xmm0 | vmovdqu32 (%rdi), %zmm0{%k1}{z}
   vpaddd (%rdi){1to16}, %zmm1, %zmm0 | fsubp %st, %st(1) | fsubrp %st, %st(1) | fsub %st, %st(2) | fsub %st(2), %st
   fimull (%rdi) | fimuls (%rdi) | fildll (%rdi) | fldt 8(%rsp) | cltq | cqto | cvtsi2sdl (%rdi), %xmm0
   cvtsi2sdq (%rdi), %xmm0 | cvttsd2sil (%rdi), %eax | crc32b (%rdi), %eax | shldq $3, %rax, %rdx | pushq $1
   vcvtpd2psy (%rdi), %xmm0 | vaddps {rn-sae}, %zmm1, %zmm2, %zmm3 | vpgatherdd (%rdi,%zmm1,4), %zmm0{%k1}`,
);
/** What only people write. */
const HANDWRITTEN = fragmentsOf(
  "att",
  `MOVQ %RDI,%RAX | incl counter | mov 8( %rdi, %rsi, 2 ),%eax | add $(1<<3), %eax | mov (4*8)(%rdi), %eax | fsubp
   enter $16, $0 | lock cmpxchg16b (%rdi) | movzb (%rdi), %eax | call *table(,%rax,8) | jmp *pointer | rdrand %rax
   movq %gs:0, %rax | prefetcht0 64(%rdi) | nopw 0(%rax,%rax,1) | repne scasb | movntiq %rax, (%rdi) | int $0x80`,
);

test("the diff calls two instructions the same exactly when they assemble to the same bytes", () => {
  const all = [...INTEL, ...ATT];
  const bytes = assemble(all, folder);
  const sheets = all.map(({ text }) => sheet(text));
  const mistakes = all.flatMap((left, i) =>
    all.flatMap((right, j) => {
      const isWrong = i < j && differ(sheets[i], sheets[j]) !== (bytes[i] !== bytes[j]);
      return isWrong ? [`${left.text} and ${right.text}`] : [];
    }),
  );
  expect(bytes).not.toContain("");
  expect(mistakes).toEqual([]);
});

function expectTranslated(att) {
  const intel = att.map(({ text }) => ({ syntax: "intel", text: toIntelSyntax(text) }));
  const before = assemble(att, folder);
  const after = assemble(intel, folder);
  expect(att.flatMap(({ text }, at) => (before[at] === after[at] ? [] : [[text, intel[at].text]]))).toEqual([]);
}

test("a translation into Intel's syntax assembles to the same bytes", () => expectTranslated([...ATT, ...HANDWRITTEN]));

const VARIED = `extern "C" {
thread_local int perThread;
long shared[8];
int quadruple(int x) { return x * 4; }
long mixed(signed char* a, unsigned short* b, long n, unsigned char d) {
  long sum = perThread + shared[3] + (a[0] < 0 ? n : b[1]) / n + __builtin_ctzl(n) + (unsigned char)n / d;
  __atomic_fetch_add(&shared[1], sum >> 1, __ATOMIC_SEQ_CST);
  return sum * 0x123456789 + (n << (d & 31));
}
void lanes(float* __restrict a, const double* b, const int* c, int n) {
  for (int i = 0; i < n; ++i) if (c[i] > 3) a[i] = b[i] < a[i] ? b[c[i]] * b[i] : c[i];
}
long double extended(long double x, long double y, int* n, short* m) { return x < y ? (x - y) / *n : *m - y / x; }
int dispatch(int (**table)(int), int x) { return table[x](table[0](x)); }
}`;

test("that holds of all that gcc and clang write, in both syntaxes, and all of it is explained", async () => {
  const all = [];
  for (const toolchain of ["gcc-16", "clang-23"]) {
    for (const syntax of ["intel", "att"]) {
      const flags = "-O3 -march=x86-64-v4";
      const { functions } = await runner.run(
        snippetJob("asm", { source: VARIED, language: "cpp", toolchain, flags, syntax }),
      );
      const lines = instructions(functions);
      expect(unexplained(lines, "x86")).toEqual([]);
      all.push(...lines.filter(({ text }) => !text.includes(".L")).map(({ text }) => ({ syntax, text })));
    }
  }
  const bytes = assemble(all, folder);
  const spellings = all.map(({ text }) => canonicalForm(text));
  const mistakes = all.flatMap(({ text }, at) => {
    const byBytes = bytes.indexOf(bytes[at]);
    const bySpelling = spellings.indexOf(spellings[at]);
    return byBytes === bySpelling ? [] : [[text, all[Math.min(byBytes, bySpelling)].text]];
  });
  expect(all.length).toBeGreaterThan(200);
  expect(mistakes).toEqual([]);
  expectTranslated(all.filter(({ syntax }) => syntax === "att"));
});

const SPELLERS = [
  (bytes) => [...bytes].map((byte) => `.byte ${byte}`),
  (bytes) => [0, 2, 4, 6].map((at) => `.value ${bytes.readInt16LE(at)}`),
  (bytes) => [0, 4].map((at) => `.long ${bytes.readInt32LE(at)}`),
  (bytes) => [`.quad 0x${bytes.readBigUInt64LE().toString(16)}`],
  (bytes) => [`.base64 "${bytes.toString("base64")}"`],
  (bytes) => [`.ascii "${escaped(bytes)}"`],
  (bytes) => [bytes[7] === 0 ? `.string "${escaped(bytes.subarray(0, 7))}"` : `.byte ${bytes.join(", ")}`],
  (bytes) => [bytes[7] === 0 ? `.asciz "${escaped(bytes.subarray(0, 7))}"` : `.quad ${bytes.readBigInt64LE()}`],
  (bytes) => [bytes.every((byte) => byte === 0) ? ".zero 8" : `.8byte ${bytes.readBigUInt64LE()}`],
];
function escaped(bytes) {
  const letters = { 10: "\\n", 34: '\\"', 65: "A", 92: "\\\\" };
  return [...bytes].map((byte) => letters[byte] ?? `\\${byte.toString(8).padStart(3, "0")}`).join("");
}

test("two constants are the same exactly when their bytes are, however long and however they are spelt", () => {
  const filled = fc.array(fc.constantFrom(0, 1, 10, 34, 65, 92, 255), { minLength: 8, maxLength: 8 });
  const word = fc.record({
    bytes: fc.oneof(filled, fc.constant(Array(8).fill(0))),
    left: fc.constantFrom(...SPELLERS),
    right: fc.constantFrom(...SPELLERS),
  });
  const example = fc.tuple(fc.array(word, { minLength: 1, maxLength: 120, size: "max" }), fc.nat(), fc.boolean());
  const pairs = fc.sample(example, { seed: 1, numRuns: 60 }).map(([words, place, altered]) => {
    const other = words.map(({ bytes }) => Buffer.from(bytes));
    if (altered) other[place % words.length][place % 8] ^= 1;
    return [
      words.flatMap(({ bytes, left }) => left(Buffer.from(bytes))),
      words.flatMap(({ right }, at) => right(other[at])),
    ];
  });
  const bytes = assemble(
    pairs.flat().map((directives) => ({ syntax: "att", text: directives.join("; ") })),
    folder,
  );
  const sheetWith = (directives) => {
    const lines = [{ text: "lea rax, .LC0[rip]", sourceLine: 1 }];
    const listed = { name: "f()", file: "a.cpp", lines, data: constantLines(".LC0", directives, [], x86) };
    return displayLinesOf([listed], [listed], "x86");
  };
  const expected = pairs.map((_, at) => bytes[2 * at] !== bytes[2 * at + 1]);
  expect(new Set(expected).size).toBe(2);
  expect(pairs.map(([left, right]) => differ(sheetWith(left), sheetWith(right)))).toEqual(expected);
});

test("gcc and clang differ only where their code does", async () => {
  const table = (entry) => Array.from({ length: 256 }, (_, at) => (at === 200 ? entry : at * 7919 + 1)).join();
  const source = `int quadruple(int x) { return x * 4; }
double scale(double x) { return x * 2.5; }
const char* greeting() { return "h\\u00e9llo"; }
thread_local int counter;
int count() { return counter; }
int one[] = {${table(1)}};
int two[] = {${table(2)}};`;
  const sheets = [];
  for (const toolchain of ["gcc-16", "clang-23"]) {
    const { functions } = await runner.run(snippetJob("asm", { source, language: "cpp", toolchain }));
    sheets.push(Object.fromEntries(functions.map((each) => [each.name, displayLinesOf([each], functions, "x86")])));
  }
  const [gcc, clang] = sheets;
  const names = ["quadruple(int)", "scale(double)", "greeting()", "count()", "counter", "one", "two"];
  expect(names.filter((name) => differ(gcc[name], clang[name]))).toEqual([]);
  const changed = diffListings(gcc.one, clang.two).filter((row) => row.changed);
  expect(changed.map((row) => gcc.one[row.left].comment)).toEqual(["and 192 more"]);
});
