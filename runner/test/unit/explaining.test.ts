import { join } from "node:path";
import { explain } from "@runner/assembly/explaining";
import { isLabel } from "@runner/assembly/lineKinds";
import { experimentNames, loadExperiment } from "@runner/experiments/load";
import { readRecording } from "@runner/experiments/recording";
import fc from "fast-check";
import { expect, test } from "vitest";

const say = (text, instructionSet = "x86") => explain({ kind: "instruction", text }, instructionSet);

test.each([
  ["sub eax, edx", "subl %edx, %eax", "Subtracts `edx` from `eax`."],
  ["mov rax, QWORD PTR [rsp+8]", "movq 8(%rsp), %rax", "Loads the 8 bytes at `rsp+8` on the stack into `rax`."],
  [
    "movzx eax, BYTE PTR [rdi+rsi*2-1]",
    "movzbl -1(%rdi,%rsi,2), %eax",
    "Copies the byte at `rdi+rsi*2-1` into the wider `eax`",
  ],
  ["xor eax, eax", "xorl %eax, %eax", "Sets `eax` to zero"],
  ["cmovl eax, edx", "cmovll %edx, %eax", "Copies `edx` into `eax` if the last comparison came out less"],
  ["imul eax, edx, 3", "imull $3, %edx, %eax", "Multiplies `edx` by 3, and puts the product in `eax`."],
  [
    "vpsubd ymm0, ymm1, ymm2",
    "vpsubd %ymm2, %ymm1, %ymm0",
    "Subtracts `ymm2` from `ymm1` lane by lane, as 32-bit integers, into `ymm0`.",
  ],
  [
    "mulsd xmm0, QWORD PTR .LC1[rip]",
    "mulsd .LC1(%rip), %xmm0",
    "Multiplies the doubles in `xmm0` and the constant `.LC1`",
  ],
  ["call f(int, char)@PLT", "callq f(int, char)@PLT", "Calls `f(int, char)`,"],
  ["call [QWORD PTR [rax+16]]", "call *16(%rax)", "Calls the address held in"],
  ["lock add DWORD PTR [rdi], 1", "lock addl $1, (%rdi)", "Adds 1 to the 4 bytes at `rdi`. The lock prefix"],
  ["cdqe", "cltq", "Widens"],
  [
    "vmovdqu32 zmm0{k1}{z}, ZMMWORD PTR [rdi]",
    "vmovdqu32 (%rdi), %zmm0{%k1}{z}",
    "Copies only the lanes that the mask `k1` selects from the memory at `rdi` into `zmm0`. The other lanes are not read, and become zero.",
  ],
  [
    "vmovups zmmword ptr [rdi] {k2}, zmm0",
    "vmovups %zmm0, (%rdi) {%k2}",
    "from `zmm0` into the memory at `rdi`. The other lanes keep their values.",
  ],
  ["vpaddd zmm0{k1}, zmm1, zmm2", "vpaddd %zmm2, %zmm1, %zmm0{%k1}", "only in the lanes that the mask `k1` selects"],
  ["vpaddd zmm0, zmm1, DWORD BCST [rdi]", "vpaddd (%rdi){1to16}, %zmm1, %zmm0", "`rdi` (repeated in every lane)"],
  ["vpmovm2d zmm0, k1", "vpmovm2d %k1, %zmm0", "Turns each bit of the mask `k1` into a whole lane of `zmm0`"],
  ["vpmovd2m k1, zmm0", "vpmovd2m %zmm0, %k1", "the top bit of each lane of `zmm0` into the mask `k1`"],
  ["div sil", "divb %sil", "Divides `ax` by `sil`: the quotient goes to `al` and the remainder to `ah`."],
  ["idiv DWORD PTR [rdi]", "idivl (%rdi)", "the quotient goes to `eax` and the remainder to `edx`."],
  ["mul cx", "mulw %cx", "high half in `dx` and its low half in `ax`"],
  ["fimul DWORD PTR [rdi]", "fimull (%rdi)", "Multiplies the top of the x87 stack by the integer in the 4 bytes at"],
  ["cmovs eax, edx", "cmovsl %edx, %eax", "Copies `edx` into `eax` if the last comparison came out negative"],
  ["rep movsd", "rep movsl", "Copies from the address in `rsi` to that in `rdi`, and moves both on. It repeats"],
  ["mov rax, QWORD PTR x@GOTPCREL[rip]", "movq x@GOTPCREL(%rip), %rax", "Loads the linker's pointer to `x`"],
  ["jmp 1f", "jmp 1f", "Continues at"],
])("%s, or %s", (intel, att, sentence) => {
  expect(say(intel)).toContain(sentence);
  expect(say(att)).toContain(sentence);
});

test.each([
  ["iload_2", "Pushes the int in local variable `2`."],
  ["iconst_m1", "Pushes the constant `-1`"],
  ["if_icmpge .L20", "jumps to `.L20` if the first is at least the second"],
  ["iinc 3, 1", "Adds `1` to local variable `3`."],
  ["ldc2_w 5l", "Pushes the constant `5l`"],
  ["invokestatic markedUp:(I)I", "Calls `markedUp`."],
])("the bytecode %s", (text, sentence) => expect(say(text, "bytecode")).toContain(sentence));

test("an unknown instruction gets no guess, and no text makes it throw", () => {
  expect([say("frobnicate eax"), say("frobnicate", "bytecode")]).toEqual([undefined, undefined]);
  const piece = fc.constantFrom("mov", "j", "call", " ", ",", "%", "$", "(", ")", "[", "]", "rax", "PTR", "<", "lock");
  fc.assert(fc.property(fc.array(piece), (parts) => !/undefined/.test(say(parts.join("")) ?? "")));
});

test("every instruction that a lesson shows is explained, in two sentences at most", () => {
  const runs = experimentNames("examples").flatMap((name) =>
    Object.entries(readRecording(loadExperiment(join("examples", name))).runs),
  );
  const said = runs.flatMap(([toolchain, { asm }]) =>
    asm.functions
      .flatMap(({ lines }) => lines)
      .filter(({ text }) => !isLabel(text))
      .map(({ text }) => [text, say(text, toolchain.startsWith("jdk") ? "bytecode" : "x86")]),
  );
  expect(said.length).toBeGreaterThan(500);
  expect(said.filter(([, sentence]) => !sentence || sentence.split(/\. [A-Z]/).length > 2)).toEqual([]);
});
