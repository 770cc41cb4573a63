// Reads a compiler's text. Long text takes seconds and much memory, so a process of its own reads that.
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { type CompilerText, readCompilerText, type Reading } from "../../assembly/native/compilerText";
import { cancelled } from "../../protocol/failure";
import { packageRoot } from "../../toolchains/locations";
import type { JobContext } from "../language";

/** Up to this much is read in less time than a process takes to start. */
const SHORT_BYTES = 256 * 1024;
/** Most of an assembly file is left out of its listing, but a file of this many times the limit is not even read. */
const LONGEST_FACTOR = 8;

let bundling: Promise<Buffer> | undefined;

/** Node cannot run TypeScript, so the reader is compiled at its first use, as the harnesses are. */
async function bundleReader(): Promise<Buffer> {
  const { build, stop } = await import("esbuild");
  const entry = join(packageRoot(), "runner", "src", "languages", "cpp", "readerProcess.ts");
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, platform: "node", write: false });
  await stop();
  return Buffer.concat(outputFiles.map(({ contents }) => contents));
}

async function readElsewhere(context: JobContext, text: CompilerText, deadline: AbortSignal): Promise<Reading> {
  const { artifacts, limits, signal } = context;
  bundling ??= bundleReader();
  const program = await bundling;
  const folder = await artifacts.obtain(program.toString(), async () => new Map([["reader.cjs", program]]));
  const reader = fork(join(folder, "reader.cjs"), {
    execArgv: [`--max-old-space-size=${Math.ceil(limits.compileMemoryBytes / 2 ** 20)}`],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    signal: AbortSignal.any([signal, deadline]),
    // Ctrl-C asks a worker to finish its jobs, and must not end this one.
    detached: true,
  });
  // With no answer, it has run out of memory or time.
  let reading: Reading = "too-large";
  reader.on("message", (answer: Reading) => (reading = answer));
  reader.send(text, () => undefined);
  try {
    await once(reader, "close");
  } catch (error) {
    if (signal.aborted) throw cancelled();
    if (!deadline.aborted) throw error;
  }
  return reading;
}

export async function read(context: JobContext, text: CompilerText, deadline: AbortSignal): Promise<Reading> {
  const bytes = text.assemblies.reduce((sum, { length }) => sum + length, text.remarks.length);
  if (bytes > LONGEST_FACTOR * text.mostCharacters) return "too-large";
  return bytes <= SHORT_BYTES ? readCompilerText(text) : readElsewhere(context, text, deadline);
}
