// x86-64, in Intel's syntax or AT&T's.
import type { NativeInstructionSet } from "../instructionSet";
import { assembler } from "./assembler";
import { canonicalForm } from "./canonicalForm";
import { controlFlowOf, handWrittenTargetIn } from "./jumps";
import { traitsOf } from "./traits";

export const x86: NativeInstructionSet = { controlFlowOf, handWrittenTargetIn, traitsOf, canonicalForm, assembler };
