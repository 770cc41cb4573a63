import { profileOf } from "../../statistics/profile";
import { toolchainFor } from "../../toolchains/pinned";
import type { Build, Profiling, JobContext } from "../language";
import { LimitScope } from "../limitScope";
import { COMPILER, compilerMounts } from "./compiler";
import { samplerLibrary } from "./harness";
import { parsePlaces, parseStacks } from "./stacks";

const MOST_ADDRESSES = 10_000;

/** Profiles the very program that was timed. `mounts` has it at `program`. */
export async function profiling(
  context: JobContext,
  { files }: Build,
  program: string,
  mounts: Record<string, string>,
): Promise<Profiling> {
  return {
    mounts: { "/sampler": await samplerLibrary(context) },
    environment: { COMMAND_PRELOAD: "/sampler/libsampler.so" },
    async read(runs) {
      const stacks = runs.flatMap((run) => parseStacks(run.get("stacks")?.toString("latin1") ?? ""));
      const addresses = [...new Set(stacks.flat())].slice(0, MOST_ADDRESSES);
      const scope = new LimitScope(context, "compile", context.limits.outputBytes);
      await scope.runOwn("the profile", {
        commands: [[`${COMPILER}/bin/x86_64-conda-linux-gnu-addr2line`, "-afiC", "-e", program, "0", "@/addresses"]],
        mounts: { ...mounts, ...compilerMounts(context, toolchainFor("cpp")) },
        // The first time that addr2line meets an inlined static function, it gives its caller's name. So ask twice.
        files: { "/addresses": addresses.flatMap((address) => [address, address]).join("\n") },
      });
      const places = parsePlaces(
        scope.output.text,
        files.map(({ name }) => name),
      );
      return profileOf(stacks.map((stack) => stack.flatMap((address) => places.get(address) ?? [])));
    },
  };
}
