// Parses a compiler's output. Long output takes seconds and much memory, so that is parsed in a process of its own.
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { type CompilerOutput, parseCompilerOutput, type ParseResult } from "../../assembly/native/compilerOutput";
import { cancelled } from "../../protocol/failure";
import { packageRoot } from "../../toolchains/locations";
import type { JobContext } from "../language";

/** Up to this much is parsed in less time than a process takes to start. */
const MAX_IN_PROCESS_BYTES = 256 * 1024;
/** Most of an assembly file is left out of its listing, but a file of this many times the limit is not even read. */
const MAX_OVERSIZE_FACTOR = 8;

let parserBundle: Promise<Buffer> | undefined;

/** Node cannot run TypeScript, so the parser is compiled at its first use, as the harnesses are. */
async function bundleParser(): Promise<Buffer> {
  const { build, stop } = await import("esbuild");
  const entry = join(packageRoot(), "runner", "src", "languages", "cpp", "parserProcess.ts");
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, platform: "node", write: false });
  await stop();
  return Buffer.concat(outputFiles.map(({ contents }) => contents));
}

async function parseInChild(context: JobContext, output: CompilerOutput, deadline: AbortSignal): Promise<ParseResult> {
  const { artifacts, limits, signal } = context;
  parserBundle ??= bundleParser();
  const program = await parserBundle;
  const folder = await artifacts.obtain(program.toString(), async () => new Map([["parser.cjs", program]]));
  const parser = fork(join(folder, "parser.cjs"), {
    execArgv: [`--max-old-space-size=${Math.ceil(limits.compileMemoryBytes / 2 ** 20)}`],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    signal: AbortSignal.any([signal, deadline]),
    // Ctrl-C asks a worker to finish its jobs, and must not end this one.
    detached: true,
  });
  // With no answer, it has run out of memory or time.
  let result: ParseResult = "too-large";
  parser.on("message", (answer: ParseResult) => {
    result = answer;
  });
  // The callback keeps a parser that has already died from raising an error here.
  parser.send(output, () => undefined);
  try {
    await once(parser, "close");
  } catch (error) {
    if (signal.aborted) throw cancelled();
    if (!deadline.aborted) throw error;
  }
  return result;
}

export async function parseOutput(
  context: JobContext,
  output: CompilerOutput,
  deadline: AbortSignal,
): Promise<ParseResult> {
  const bytes = output.assemblies.reduce((sum, { length }) => sum + length, output.remarks.length);
  if (bytes > MAX_OVERSIZE_FACTOR * output.maxCharacters) return "too-large";
  if (bytes <= MAX_IN_PROCESS_BYTES) return parseCompilerOutput(output);
  return parseInChild(context, output, deadline);
}
