// The program that `reader.ts` starts. It reads one compiler's text, sends the reading back, and ends.
import { type CompilerText, readCompilerText } from "../../assembly/native/compilerText";

process.once("message", (text: CompilerText) => process.send?.(readCompilerText(text)));
