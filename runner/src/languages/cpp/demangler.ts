// Runs c++filt in a sandbox, to turn mangled names into plain ones.
import type { Duplex } from "node:stream";
import { roughName } from "../../assembly/symbols/mangling";
import { Failure } from "../../protocol/failure";
import type { RunningSandbox } from "../../sandbox/sandbox";
import type { Toolchain } from "../../toolchains/pinned";
import type { JobContext } from "../language";
import { LimitScope } from "../../sandbox/limitScope";
import { binutil, compilerMounts } from "./command";

/** Gives the plain name of each mangled one. */
export type Demangle = (names: string[]) => Promise<Map<string, string>>;

const CXXFILT = [binutil("c++filt"), "--no-verbose"];
const NOT_ASCII = /[\u0080-\uffff]/;

/** c++filt prints a line for each name, and leaves a name that it cannot read as it is. */
function pairWithOutput(names: readonly string[], output: string): [mangled: string, plain: string][] {
  const plainNames = output.split("\n");
  return names.map((name, index) => [name, roughName(plainNames[index] || name)]);
}

/** On its standard input, c++filt takes a letter such as `ö` for the end of a name. It reads an argument whole. */
async function demangleAsArguments(
  context: JobContext,
  toolchain: Toolchain,
  names: readonly string[],
): Promise<[mangled: string, plain: string][]> {
  if (names.length === 0) return [];
  const scope = new LimitScope(context, "compile", context.limits.outputBytes);
  await scope.runOwn("the functions' names", {
    commands: [[...CXXFILT, "@/names"]],
    mounts: compilerMounts(context, toolchain),
    files: { "/names": names.join("\n") },
  });
  return pairWithOutput(names, scope.output.text);
}

/** Sends the names to a c++filt that is already running, which then ends. */
async function demangleAsInput(
  scope: LimitScope,
  { channels, ended }: RunningSandbox,
  names: readonly string[],
): Promise<[mangled: string, plain: string][]> {
  const input = channels[0] as Duplex;
  input.end(`${names.join("\n")}\n`);
  input.resume();
  const result = await ended;
  const failure = scope.interruption(result, "The demangler", false);
  if (failure) throw failure;
  if (result.exits[0]?.code !== 0) throw new Failure("unavailable", `c++filt failed: ${scope.output.tail}`);
  return pairWithOutput(names, scope.output.text);
}

/** Lends `use` a c++filt for one batch of names. Its sandbox starts at once, so that it is ready when the names are. */
export async function withDemangler<T>(
  context: JobContext,
  toolchain: Toolchain,
  use: (demangle: Demangle) => Promise<T>,
): Promise<T> {
  // It first waits for the compiler, which may use the whole of the time limit.
  const limits = { ...context.limits, compileSeconds: 2 * context.limits.compileSeconds };
  const scope = new LimitScope({ ...context, limits }, "compile", limits.outputBytes);
  const starting = scope.start({ commands: [CXXFILT], mounts: compilerMounts(context, toolchain) });
  // A failure to start is reported by `demangle`, if that is ever called.
  const startedOrFailed = starting.catch(() => undefined);

  const demangle: Demangle = async (names) => {
    const all = await demangleAsInput(scope, await starting, names);
    const notAscii = names.filter((name) => NOT_ASCII.test(name));
    const corrections = await demangleAsArguments(context, toolchain, notAscii);
    return new Map([...all, ...corrections]);
  };
  try {
    return await use(demangle);
  } finally {
    const running = await startedOrFailed;
    running?.finish();
    await running?.ended;
    scope.deadline.pause();
  }
}
