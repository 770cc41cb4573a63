// Says where control can go after an x86-64 instruction.
import { NEVER_RETURNS } from "../controlFlow";
import type { ControlFlow } from "../instructionSet";

const JUMP = /^(notrack |bnd )?(j\w+|loop\w*) /;
/** AT&T's `jmp *%rax`, or Intel's `jmp [rax]`, `jmp rax` or `jmp QWORD PTR [rax]`. */
const INDIRECT_JUMP = /jmpq? (\*|\[|\w+$|\w+ PTR)/i;
const ENDS_FLOW = /^(notrack |bnd |repz? )?(jmpq?|retq?|ud2|hlt)( |$)/;
const CALL = /^call\w* /;

const JUMP_TO_NAME = /^(?:j\w+|loop\w*|xbegin) ([.\w$\u0080-\uffff]+)$/;
/** A call to any other name goes to a function, and not to a label. */
const CALL_TO_NUMBERED_LABEL = /^call\w? (\d+[bf])$/;

export function controlFlowOf(text: string): ControlFlow {
  const callsWithoutReturn = CALL.test(text) && NEVER_RETURNS.test(text);
  const fallsThrough = !ENDS_FLOW.test(text) && !callsWithoutReturn;
  if (!JUMP.test(text)) return { fallsThrough, jump: "none" };
  return { fallsThrough, jump: INDIRECT_JUMP.test(text) ? "indirect" : "direct" };
}

export function handWrittenTargetIn(text: string): string | undefined {
  return JUMP_TO_NAME.exec(text)?.[1] ?? CALL_TO_NUMBERED_LABEL.exec(text)?.[1];
}
