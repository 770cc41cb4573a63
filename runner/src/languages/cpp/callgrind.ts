import { Failure } from "../../protocol/failure";
import type { SandboxSpec } from "../../sandbox/command";
import { installCommand } from "../../toolchains/locations";
import { CALLGRIND } from "../../toolchains/pinned";
import type { JobContext } from "../language";

const TOOLS = "/opt/callgrind/libexec/valgrind";

/** The modelled caches are the same on every machine, so that the counts are. The harness turns counting on and off. */
const OPTIONS = [
  ...["--tool=callgrind", "--quiet", "--vgdb=no", "--callgrind-out-file=/tmp/callgrind"],
  ...["--instr-atstart=no", "--collect-atstart=no", "--cache-sim=yes", "--branch-sim=yes"],
  // Valgrind would otherwise drop a load whose value nothing uses, such as one that DoNotOptimize keeps.
  "--px-file-backed=allregs-at-each-insn",
  ...["--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64"],
];

export function underCallgrind({ home }: JobContext, command: string[], mounts: SandboxSpec["mounts"]): SandboxSpec {
  if (!home.has(CALLGRIND)) throw new Failure("unavailable", `It is not installed. Run: ${installCommand()}`);
  return {
    commands: [[`${TOOLS}/callgrind-amd64-linux`, ...OPTIONS, ...command]],
    mounts: { ...mounts, "/opt/callgrind": home.prefix(CALLGRIND) },
    environment: { VALGRIND_LIB: TOOLS, VALGRIND_LAUNCHER: "/opt/callgrind/bin/valgrind" },
  };
}
