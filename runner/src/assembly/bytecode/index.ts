// The JVM's bytecode, as `javap.ts` lists it.
import type { InstructionSet } from "../instructionSet";

/** `case` and `default:` are the arms of a switch, which have a line each. */
const JUMP = /^(if\w*|goto\w*|case|default:) /;
const ENDS_FLOW = /^(goto\w*|[ailfd]?return|athrow|default:)( |$)/;

export const bytecode: InstructionSet = {
  controlFlowOf: (text) => ({ fallsThrough: !ENDS_FLOW.test(text), jump: JUMP.test(text) ? "direct" : "none" }),
  handWrittenTargetIn: () => undefined,
  traitsOf: (text) => ({
    isBranch: /^(if|\w+switch)/.test(text),
    isCall: text.startsWith("invoke"),
    // Only fields and arrays count as memory, as the JIT keeps local variables in registers.
    isLoad: /^(get(field|static)|\waload\b)/.test(text),
    isStore: /^(put(field|static)|\wastore\b)/.test(text),
    vectorBits: 0,
  }),
  // javap has only one way to write each instruction, and bytecode has no registers.
  canonicalForm: (text) => text,
};
