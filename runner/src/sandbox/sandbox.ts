import { spawn } from "node:child_process";
import type { Duplex } from "node:stream";
import { Cgroups, type JobCgroup } from "./cgroups";
import {
  type ResourceLimits,
  bubblewrapArguments,
  type SandboxSpec,
  FIRST_CHANNEL_FD,
  INFO_FD,
  REPORT_FD,
  type SandboxParts,
  SECCOMP_FD,
} from "./command";
import type { Deadline } from "./deadline";
import type { Output } from "./output";
import { type LimitKind, type Exit, Report, type Scheduling } from "./report";
import { seccompFilter } from "./seccomp";

/** The kernel applies no process limit to root, so root's jobs run as `nobody`. */
const UNPRIVILEGED = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
const FILTER = seccompFilter();

export interface SandboxLimits extends ResourceLimits {
  deadline: Deadline;
  output: Output;
  signal: AbortSignal;
}

export interface SandboxResult {
  /** By command; undefined for one that was still running when the sandbox was stopped. */
  exits: (Exit | undefined)[];
  exceededLimit: LimitKind | undefined;
  /** What the commands left in /tmp/out, if all of them ended by themselves. */
  files: Map<string, Buffer>;
  /** Set when the sandbox itself did not work: what bubblewrap said. */
  fault: string | undefined;
  /** Given with `watchScheduling`, if the commands ended by themselves. */
  scheduling?: Scheduling | undefined;
}

export interface RunningSandbox {
  /** Each command's standard input, which can be written to as well as read. */
  channels: Duplex[];
  /** For each command, settles when it has ended, for whatever reason. */
  exited: Promise<void>[];
  /** Settles once no process of the sandbox is left. */
  ended: Promise<SandboxResult>;
  /** Ends the sandbox, after one last look at its limits. */
  finish(): void;
  /** Stops all of its processes where they are, or lets them go on. */
  hold(held: boolean): void;
  /** Settles when a command has stopped since the sandbox was last let go on, or when the sandbox has ended. */
  untilHeld(): Promise<void>;
}

export class Sandbox {
  constructor(
    readonly parts: SandboxParts,
    readonly cgroups: Cgroups | undefined,
  ) {}

  static async open(parts: SandboxParts): Promise<Sandbox> {
    return new Sandbox(parts, await Cgroups.find());
  }

  async run(contents: SandboxSpec, terms: SandboxLimits): Promise<SandboxResult> {
    const running = await this.start(contents, terms);
    for (const channel of running.channels) channel.end().resume();
    return running.ended;
  }

  async start(contents: SandboxSpec, terms: SandboxLimits): Promise<RunningSandbox> {
    const cgroup = await this.cgroups?.create(terms.memoryBytes);
    const args = bubblewrapArguments(this.parts, contents, cgroup ? { ...terms, memoryBytes: 0 } : terms);
    return launch(this.parts.bubblewrap, args, contents, terms, cgroup);
  }
}

function launch(
  program: string,
  args: string[],
  contents: SandboxSpec,
  terms: SandboxLimits,
  cgroup?: JobCgroup,
): RunningSandbox {
  const { commands, files = {} } = contents;
  const firstFileFd = FIRST_CHANNEL_FD + commands.length;
  const stdio = Array<"pipe">(firstFileFd + Object.keys(files).length).fill("pipe");
  const child = spawn(program, args, { stdio, env: {}, cwd: "/", ...UNPRIVILEGED });
  const streams = child.stdio as unknown as Duplex[];
  const stream = (fd: number): Duplex => streams[fd] as Duplex;
  // Writing to a process that has died is no news: its ending says why.
  for (const each of streams) each.on("error", () => undefined);

  const exits: SandboxResult["exits"] = commands.map(() => undefined);
  const announceExit: (() => void)[] = [];
  const exited = commands.map(() => new Promise<void>((resolve) => announceExit.push(resolve)));
  const onExit = (command: number, exit: Exit): void => {
    exits[command] = exit;
    announceExit[command]?.();
  };
  let isHeld = false;
  let hasEnded = false;
  let announceHeld = (): void => undefined;
  const onHeld = (): void => {
    isHeld = true;
    announceHeld();
  };
  const report = new Report(terms.diskBytes, onExit, onHeld);
  let supervisor: number | undefined;
  let stopped = false;
  let finished = false;
  let exceededLimit: LimitKind | undefined;
  let complaint = "";

  // Killing process 1 makes the kernel kill the rest, and bubblewrap then exits: it leaves no zombie to anyone else.
  const stop = (): void => {
    stopped = true;
    if (supervisor === undefined || child.exitCode !== null) return;
    try {
      process.kill(supervisor, "SIGKILL");
    } catch {
      // It has just ended by itself.
    }
  };
  const stopFor = (limit: LimitKind): void => {
    if (!stopped) exceededLimit = limit;
    stop();
  };
  const finish = (): void => {
    finished = true;
    stream(REPORT_FD).end();
  };
  const timeUp = (): void => stopFor("time");
  terms.signal.addEventListener("abort", stop);
  terms.deadline.signal.addEventListener("abort", timeUp);
  if (terms.signal.aborted) stop();
  if (terms.deadline.signal.aborted) timeUp();

  stream(0).end();
  stream(SECCOMP_FD).end(FILTER);
  Object.values(files).forEach((content, index) => stream(firstFileFd + index).end(content));
  stream(1).on("data", (chunk: Buffer) => {
    terms.output.add(chunk);
    if (terms.output.overflowed) stopFor("output");
  });
  stream(2).on("data", (chunk: Buffer) => (complaint += chunk.toString()));
  stream(REPORT_FD).on("data", (chunk: Buffer) => {
    report.add(chunk);
    if (report.exceededLimit) stopFor(report.exceededLimit);
  });

  let info = "";
  stream(INFO_FD).on("data", (chunk: Buffer) => {
    const pid = /"child-pid": (\d+)\D/.exec((info += chunk.toString()))?.[1];
    if (pid === undefined || supervisor !== undefined) return;
    supervisor = Number(pid);
    if (stopped) return stop();
    Promise.resolve(cgroup?.add(supervisor)).then(
      () => stream(REPORT_FD).write("!"),
      (error: unknown) => {
        complaint += `Could not join the job's cgroup: ${String(error)}`;
        stream(REPORT_FD).end();
      },
    );
  });

  const closed = new Promise<void>((resolve) => {
    child.on("error", (error) => (complaint += error.message));
    // A stream that is being read to its end gets there by itself.
    child.on("exit", () => streams.slice(FIRST_CHANNEL_FD).forEach((each) => each.readableFlowing || each.destroy()));
    child.on("close", () => resolve());
  });
  const ended = closed.then(async (): Promise<SandboxResult> => {
    terms.signal.removeEventListener("abort", stop);
    terms.deadline.signal.removeEventListener("abort", timeUp);
    for (const announce of announceExit) announce();
    hasEnded = true;
    announceHeld();
    if (await cgroup?.ranOut()) exceededLimit = "memory";
    await cgroup?.remove();
    exceededLimit ??= report.exceededLimit;
    const worked = report.done || stopped || exceededLimit !== undefined || (finished && complaint === "");
    const fault = worked ? undefined : complaint.trim() || "It gave no reason.";
    return { exits, exceededLimit, files: report.files, fault, scheduling: report.scheduling };
  });
  const hold = (held: boolean): void => {
    if (!held) isHeld = false;
    stream(REPORT_FD).write(held ? "h" : "r");
  };
  const untilHeld = (): Promise<void> =>
    isHeld || hasEnded ? Promise.resolve() : new Promise((resolve) => (announceHeld = resolve));
  return { channels: streams.slice(FIRST_CHANNEL_FD, firstFileFd), exited, ended, finish, hold, untilHeld };
}
