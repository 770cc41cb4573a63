import type { Duplex } from "node:stream";
import { roughName } from "../../assembly/names";
import { Failure } from "../../protocol/failure";
import type { Toolchain } from "../../toolchains/pinned";
import type { Workshop } from "../language";
import { Stage } from "../stage";
import { COMPILER, compilerMounts } from "./compiler";

export type Demangle = (names: string[]) => Promise<Map<string, string>>;

/** Lends `use` a c++filt for one batch of names. Its sandbox starts at once, so that it is ready when the names are. */
export async function withDemangler<T>(
  workshop: Workshop,
  toolchain: Toolchain,
  use: (demangle: Demangle) => Promise<T>,
): Promise<T> {
  const { limits } = workshop;
  // It waits for a compiler, which has the whole of the limit to itself.
  const patient = { ...workshop, limits: { ...limits, compileSeconds: 2 * limits.compileSeconds } };
  const stage = new Stage(patient, "compile", limits.outputBytes);
  const starting = stage.start({
    commands: [[`${COMPILER}/bin/x86_64-conda-linux-gnu-c++filt`, "--no-verbose"]],
    mounts: compilerMounts(workshop, toolchain),
  });
  starting.catch(() => undefined);
  try {
    return await use(async (names) => {
      const { channels, ended } = await starting;
      (channels[0] as Duplex).end(`${names.join("\n")}\n`).resume();
      const ending = await ended;
      const failure = stage.interruption(ending, "The demangler", false);
      if (failure ?? ending.exits[0]?.code !== 0)
        throw failure ?? new Failure("unavailable", `c++filt failed: ${stage.output.tail}`);
      const plain = stage.output.text.split("\n");
      return new Map(names.map((name, index) => [name, roughName(plain[index] || name)]));
    });
  } finally {
    const running = await starting.catch(() => undefined);
    running?.finish();
    await running?.ended;
    stage.deadline.pause();
  }
}
