import type { Duplex } from "node:stream";
import { roughName } from "../../assembly/symbols/mangling";
import { Failure } from "../../protocol/failure";
import type { Toolchain } from "../../toolchains/pinned";
import type { JobContext } from "../language";
import { LimitScope } from "../limitScope";
import { COMPILER, compilerMounts } from "./compiler";

export type Demangle = (names: string[]) => Promise<Map<string, string>>;

const FILTER = [`${COMPILER}/bin/x86_64-conda-linux-gnu-c++filt`, "--no-verbose"];

/** On its standard input, c++filt takes a letter such as `ö` for the end of a name. It reads an argument whole. */
async function demangleAsArguments(
  context: JobContext,
  toolchain: Toolchain,
  names: readonly string[],
): Promise<[mangled: string, plain: string][]> {
  if (names.length === 0) return [];
  const scope = new LimitScope(context, "compile", context.limits.outputBytes);
  await scope.runOwn("the functions' names", {
    commands: [[...FILTER, "@/names"]],
    mounts: compilerMounts(context, toolchain),
    files: { "/names": names.join("\n") },
  });
  return paired(names, scope.output.text);
}

function paired(names: readonly string[], output: string): [mangled: string, plain: string][] {
  const plain = output.split("\n");
  return names.map((name, index) => [name, roughName(plain[index] || name)]);
}

/** Lends `use` a c++filt for one batch of names. Its sandbox starts at once, so that it is ready when the names are. */
export async function withDemangler<T>(
  context: JobContext,
  toolchain: Toolchain,
  use: (demangle: Demangle) => Promise<T>,
): Promise<T> {
  const { limits } = context;
  // It waits for a compiler, which has the whole of the limit to itself.
  const patient = { ...context, limits: { ...limits, compileSeconds: 2 * limits.compileSeconds } };
  const scope = new LimitScope(patient, "compile", limits.outputBytes);
  const starting = scope.start({
    commands: [FILTER],
    mounts: compilerMounts(context, toolchain),
  });
  starting.catch(() => undefined);
  try {
    return await use(async (names) => {
      const { channels, ended } = await starting;
      (channels[0] as Duplex).end(`${names.join("\n")}\n`).resume();
      const ending = await ended;
      const failure = scope.interruption(ending, "The demangler", false);
      if (failure ?? ending.exits[0]?.code !== 0)
        throw failure ?? new Failure("unavailable", `c++filt failed: ${scope.output.tail}`);
      const beyondAscii = names.filter((name) => /[\u0080-\uffff]/.test(name));
      return new Map([
        ...paired(names, scope.output.text),
        ...(await demangleAsArguments(context, toolchain, beyondAscii)),
      ]);
    });
  } finally {
    const running = await starting.catch(() => undefined);
    running?.finish();
    await running?.ended;
    scope.deadline.pause();
  }
}
