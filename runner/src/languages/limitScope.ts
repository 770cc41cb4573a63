import { cancelled, Failure } from "../protocol/failure";
import { formatBytes } from "../protocol/limits";
import type { SandboxSpec } from "../sandbox/command";
import { Deadline } from "../sandbox/deadline";
import { explainFault } from "../sandbox/diagnosis";
import { Output } from "../sandbox/output";
import type { LimitKind } from "../sandbox/report";
import type { SandboxResult, RunningSandbox, SandboxLimits } from "../sandbox/sandbox";
import type { Files, JobContext } from "./language";

/** What a program says when it meets a limit and gives up before the supervisor has seen it. */
const LAST_WORDS: [RegExp, LimitKind][] = [
  [/: '?No space left on device/, "disk"],
  [
    /what\(\):\s+Resource temporarily unavailable|fork: Resource temporarily|unable to create native thread/,
    "processes",
  ],
  [/instance of 'std::bad_alloc'|(^|: |" )java\.lang\.OutOfMemoryError/m, "memory"],
];

/** Compiling or running: any number of sandboxes, one after another, under one time limit and one output limit. */
export class LimitScope {
  readonly deadline: Deadline;
  readonly output: Output;
  private readonly terms: SandboxLimits;

  constructor(
    private readonly context: JobContext,
    private readonly kind: "compile" | "run",
    keptBytes = context.limits.outputKeptBytes,
  ) {
    const { limits, signal } = context;
    this.deadline = new Deadline(limits[`${kind}Seconds`]);
    this.output = new Output(keptBytes, limits.outputBytes);
    const { processes, diskBytes } = limits;
    const { deadline, output } = this;
    this.terms = { processes, diskBytes, memoryBytes: limits[`${kind}MemoryBytes`], deadline, output, signal };
  }

  /** `liveProcesses` sandboxes, this one among them, get equal shares of the memory and the processes. */
  start(contents: SandboxSpec, liveProcesses = 1): Promise<RunningSandbox> {
    const memoryBytes = Math.floor(this.terms.memoryBytes / liveProcesses);
    const processes = Math.floor(this.terms.processes / liveProcesses);
    return this.context.sandbox.start(contents, { ...this.terms, memoryBytes, processes });
  }

  /** The files that the commands made, or undefined if one of them failed within the limits. */
  async run(contents: SandboxSpec, subject = "The compiler"): Promise<Files | undefined> {
    const ending = await this.context.sandbox.run({ cores: this.context.compilingCores, ...contents }, this.terms);
    const succeeded = ending.exits.every((exit) => exit?.code === 0 && exit.signal === 0);
    const failure = this.interruption(ending, subject, !succeeded);
    if (failure) throw failure;
    return succeeded ? ending.files : undefined;
  }

  /** For our own code, where failing is not the learner's doing. */
  async runOwn(what: string, contents: SandboxSpec): Promise<Files> {
    const files = await this.run(contents);
    if (!files) throw new Failure("unavailable", `Could not build ${what}: ${this.output.tail}`);
    return files;
  }

  /** The failure, if a sandbox was cancelled, did not work or met a limit. `subject` names what was running. */
  interruption(ending: SandboxResult, subject: string, died: boolean): Failure | undefined {
    if (this.context.signal.aborted) return cancelled();
    if (ending.fault !== undefined) {
      const { cause, remedy } = explainFault(ending.fault, this.context.sandbox.parts);
      return new Failure("unavailable", `${cause}. ${remedy}`);
    }
    const exceededLimit =
      ending.exceededLimit ?? (died ? LAST_WORDS.find(([sign]) => sign.test(this.output.tail))?.[1] : undefined);
    return exceededLimit && this.explain(exceededLimit, subject);
  }

  private explain(exceededLimit: LimitKind, subject: string): Failure {
    const { memoryBytes, processes, diskBytes } = this.terms;
    const evidence = { output: this.output.text };
    const advise = (run: string, compile: string): string => (this.kind === "run" ? run : compile);
    const compileWork = "Look for templates, macros or constant expressions that expand without end.";
    switch (exceededLimit) {
      case "time":
        return new Failure(
          "time-limit",
          `${subject} was still running at the limit of ${this.deadline.seconds} s. ` +
            advise("Look for a loop that never ends, or measure less.", compileWork),
          evidence,
        );
      case "memory":
        return new Failure(
          "memory-limit",
          `${subject} ran out of memory; a job may use ${formatBytes(memoryBytes)} in all. ` +
            advise("Look for a container that grows on every iteration, or use less data.", compileWork) +
            (this.output.tail.includes("Java heap space")
              ? " Each fork's heap is a part of that, or what -Xmx says if that is less."
              : ""),
          evidence,
        );
      case "processes":
        return new Failure(
          "process-limit",
          `${subject} went past the limit of ${processes} threads and processes. Start fewer, or wait for each to end.`,
          evidence,
        );
      case "output":
        return new Failure(
          "output-limit",
          `${subject} printed more than ${formatBytes(this.output.limitBytes)}. ` +
            advise("A timed loop runs millions of times: print outside it.", "Fix the first message that it gave."),
          evidence,
        );
      case "disk":
        return new Failure(
          "output-limit",
          `${subject} filled the temporary disk of ${formatBytes(diskBytes)}. ` +
            advise("Write less, or delete files as you go.", "Look for a huge array with initial values."),
          { ...evidence, cause: "disk-full" },
        );
    }
  }
}
