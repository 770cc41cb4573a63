// Finds out why the sandbox does not work on this machine, and what the user can do about it.
import { readFileSync } from "node:fs";
import { DEFAULT_LIMITS } from "../protocol/limits";
import type { SandboxParts } from "./command";
import { Deadline } from "./deadline";
import { Output } from "./output";
import type { Sandbox } from "./sandbox";

export interface Problem {
  cause: string;
  remedy: string;
}

/** What Node says when it cannot run bubblewrap, and what bubblewrap says when it cannot reach a folder to mount. */
const UNREACHABLE_FILE = /^spawn .* (EACCES|ENOENT)|Can't find source path/;

/** Each of these kernel settings switches user namespaces off when it is 0. The value is one that switches them on. */
const USER_NAMESPACE_SETTINGS = { "kernel.unprivileged_userns_clone": 1, "user.max_user_namespaces": 15000 };

type ReadSetting = (name: string) => string | undefined;

function readSetting(name: string): string | undefined {
  try {
    return readFileSync(`/proc/sys/${name.replace(".", "/")}`, "utf8").trim();
  } catch {
    return undefined;
  }
}

export function platformProblem(): Problem | undefined {
  if (process.platform === "linux" && process.arch === "x64") return undefined;
  return {
    cause: `Running code needs Linux on x86-64, and this is ${process.platform} on ${process.arch}`,
    remedy:
      "The lessons, their recorded results and assembly, search and the quizzes all work here. " +
      "To edit and rerun code, start Hotpath on a Linux x86-64 machine or virtual machine (on Windows, in WSL 2).",
  };
}

function apparmorRemedy(bubblewrap: string): string {
  // The worker's image sets this. A container's profile is loaded on its host, and named when the container is made.
  if (process.env.HOTPATH_IN_CONTAINER) {
    return "On the host, in Hotpath's folder, run:\n  docker/prepare-host\n  docker compose up --detach";
  }
  const profile = `abi <abi/4.0>, profile hotpath-bwrap "${bubblewrap}" flags=(unconfined) { userns, }`;
  return (
    "Allow them for this one program:\n" +
    `  echo '${profile}' | sudo tee /etc/apparmor.d/hotpath-bwrap\n` +
    "  sudo apparmor_parser -r /etc/apparmor.d/hotpath-bwrap\n" +
    "Or for every program, until the next reboot:\n" +
    "  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
  );
}

/** Turns what bubblewrap said into what to do about it. */
export function explainFault(fault: string, { bubblewrap }: SandboxParts, setting: ReadSetting = readSetting): Problem {
  const problem = (cause: string, remedy: string): Problem => ({ cause: `${cause} (${fault})`, remedy });
  if (UNREACHABLE_FILE.test(fault)) {
    return problem(
      "The sandbox's files cannot be reached",
      "Set HOTPATH_HOME to a folder that is not mounted `noexec` and, if you are root, that the user `nobody` can " +
        "enter. If HOTPATH_BWRAP is set, check its path.",
    );
  }
  if (setting("kernel.apparmor_restrict_unprivileged_userns") === "1") {
    return problem("Ubuntu's AppArmor policy keeps the sandbox from using user namespaces", apparmorRemedy(bubblewrap));
  }
  for (const [name, value] of Object.entries(USER_NAMESPACE_SETTINGS)) {
    if (setting(name) === "0")
      return problem("User namespaces are switched off", `Switch them on: sudo sysctl ${name}=${value}`);
  }
  return problem(
    "The sandbox could not start",
    "It needs unprivileged user namespaces. In a container, the seccomp and AppArmor profiles must allow them, and " +
      "/proc must not be masked.",
  );
}

/** Starts a real sandbox, and says what is wrong if that fails. */
export async function probe(sandbox: Sandbox): Promise<Problem | undefined> {
  const { processes, diskBytes, runMemoryBytes, runSeconds, outputKeptBytes, outputBytes } = DEFAULT_LIMITS;
  const { fault } = await sandbox.run(
    { commands: [], mounts: {} },
    {
      processes,
      diskBytes,
      memoryBytes: runMemoryBytes,
      deadline: new Deadline(runSeconds),
      output: new Output(outputKeptBytes, outputBytes),
      signal: new AbortController().signal,
    },
  );
  return fault === undefined ? undefined : explainFault(fault, sandbox.parts);
}
