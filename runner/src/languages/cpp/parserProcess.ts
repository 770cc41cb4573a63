// The program that `parsing.ts` starts. It parses one compiler's output, sends the result back, and ends.
import { type CompilerOutput, parseCompilerOutput } from "../../assembly/native/compilerOutput";

process.once("message", (output: CompilerOutput) => process.send?.(parseCompilerOutput(output)));
