export interface SandboxParts {
  bubblewrap: string;
  /** A folder with the pinned C library and its loader. Nothing of the host's own system is mounted. */
  libc: string;
  supervisor: string;
}

export interface SandboxSpec {
  /** Programs and their arguments, all started together. */
  commands: string[][];
  /** Host folders, by where they appear. All are read-only. */
  mounts: Record<string, string>;
  /** Read-only files, by where they appear. */
  files?: Record<string, string | Buffer>;
  folder?: string;
  environment?: Record<string, string>;
  /** The cores that the commands start on. Default: the runner's own. */
  cores?: readonly number[];
  /** Counters that each command gets, from descriptor 3 on, as far as the machine has them. */
  events?: readonly PerfEvent[];
  /** Whether to report how the commands' threads fared on `cores`. */
  watchScheduling?: boolean;
}

/** As in perf_event_open(2). */
export type PerfEvent = [type: number, config: number];

export interface ResourceLimits {
  memoryBytes: number;
  processes: number;
  diskBytes: number;
}

/** Where every sandbox has the supervisor. */
export const SUPERVISOR = "/supervisor";

export const REPORT_FD = 3;
export const SECCOMP_FD = 4;
export const INFO_FD = 5;
/** One channel for each command from here on, then one descriptor for each file. */
export const FIRST_CHANNEL_FD = 6;

/** Every option of the sandbox, in one place. */
export function bubblewrapArguments(
  parts: SandboxParts,
  contents: SandboxSpec,
  { memoryBytes, processes, diskBytes }: ResourceLimits,
): string[] {
  const { commands, mounts, files = {}, folder = "/tmp", environment = {}, cores = [], events = [] } = contents;
  const firstFileFd = FIRST_CHANNEL_FD + commands.length;
  return [
    ["--unshare-all", "--unshare-user", "--uid", 1000, "--gid", 1000, "--hostname", "localhost"],
    ["--cap-drop", "ALL", "--clearenv", "--new-session", "--die-with-parent", "--as-pid-1"],
    ...Object.entries(environment).map((setting) => ["--setenv", ...setting]),
    contents.watchScheduling ? ["--setenv", "WATCH_SCHEDULING", 1] : [],
    ["--seccomp", SECCOMP_FD, "--info-fd", INFO_FD],
    ["--ro-bind", parts.libc, "/lib64", "--ro-bind", parts.supervisor, SUPERVISOR],
    ...Object.entries(mounts).map(([inside, outside]) => ["--ro-bind", outside, inside]),
    ...Object.keys(files).map((path, index) => ["--file", firstFileFd + index, path]),
    // DPDK will not start unless it can list the kernel's modules, so it finds none.
    ["--proc", "/proc", "--dev", "/dev", "--dir", "/sys/module"],
    ["--size", diskBytes, "--tmpfs", "/tmp", "--dir", "/tmp/out", "--size", diskBytes, "--tmpfs", "/dev/shm"],
    ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", folder],
    [SUPERVISOR, memoryBytes, processes, cores.join(" "), events.flat().join(" ")],
    ...commands.map((command, index) => [FIRST_CHANNEL_FD + index, command.length, ...command]),
  ].flatMap((group) => group.map(String));
}
