// Runs one build of a challenge in a sandbox of its own, behind the supervisor's stopwatch.
// harness/challenge/hotpath_main.h describes the requests that it answers.
import type { Duplex } from "node:stream";
import { crashFailure, describeBenchmarkExit } from "../sandbox/crashes";
import type { Executable } from "../languages/language";
import type { LimitScope } from "../sandbox/limitScope";
import { Channel, ChannelError } from "../measuring/channel";
import { Failure } from "../protocol/failure";
import type { RunningSandbox } from "../sandbox/sandbox";
import type { RoundReadings } from "../statistics/grades";
import type { StopwatchReading } from "../statistics/readings";
import { readStopwatchLine, WITH_STOPWATCH } from "./stopwatch";
import type { Role, TimeUsage } from "./timeUsage";

const TITLES: Record<Role, string> = { original: "The original", attempt: "Your code" };
/** A request that sends nothing, and only waits for the process's next line. */
const NEXT_LINE = "";

/** What the challenge's trial makes an input from. */
export interface InputSpec {
  seed: number;
  size: number;
}

interface ProcessSetup {
  scope: LimitScope;
  timeUsage: TimeUsage;
  executable: Executable;
  role: Role;
  /** Which pair it is in, which decides its link layout. */
  pairIndex: number;
  cores: readonly number[];
}

export interface TimedRun extends RoundReadings {
  /** A hash of the answer. */
  digest: string;
}

interface TimedAnswer {
  answer: string;
  reading: StopwatchReading;
}

/** The time limit was reached, and neither the original nor the attempt had used enough of it to be the cause. */
export class MachineTooBusy extends Error {}

/** Outside its turns, all of its threads are stopped. */
export class ChallengeProcess {
  private readonly channel: Channel;

  private constructor(
    private readonly setup: ProcessSetup,
    private readonly sandbox: RunningSandbox,
  ) {
    this.channel = new Channel(sandbox.channels[0] as Duplex, sandbox.exited[0] as Promise<void>);
  }

  /** Starts a process, calls `use` once it is ready, and ends it. */
  static async with<T>(setup: ProcessSetup, use: (process: ChallengeProcess) => Promise<T>): Promise<T> {
    const { scope, executable, pairIndex, cores } = setup;
    const commands = [executable.command(pairIndex)];
    const sandbox = await scope.start({ commands, mounts: executable.mounts, cores, environment: WITH_STOPWATCH });
    try {
      const process = new ChallengeProcess(setup, sandbox);
      process.startTurn(NEXT_LINE);
      await process.readAnswer();
      return await use(process);
    } finally {
      sandbox.finish();
      await sandbox.ended;
    }
  }

  /** The input and its answer, each as a line of text. */
  async describe({ seed, size }: InputSpec): Promise<{ input: string; answer: string }> {
    this.startTurn(`describe ${seed} ${size}`, NEXT_LINE);
    const input = await this.readAnswer();
    const output = await this.readAnswer();
    return { input: input.answer, answer: output.answer };
  }

  /** The clock stops only when a digest of the answer has been written. */
  async time({ seed, size }: InputSpec): Promise<TimedRun> {
    this.startTurn(`prepare ${seed} ${size}`, "run");
    const setUp = await this.readAnswer();
    const run = await this.readAnswer();
    return { digest: run.answer, setUp: setUp.reading, run: run.reading };
  }

  /** The process runs until it has answered all of the requests. */
  private startTurn(...requests: string[]): void {
    this.channel.send(requests.join("\t"));
  }

  private async readAnswer(): Promise<TimedAnswer> {
    const { timeUsage, role, cores } = this.setup;
    let readingSoFar: StopwatchReading | undefined;
    try {
      while (true) {
        const { reading, answer } = readStopwatchLine(await this.channel.readLine(), cores.length);
        if (answer !== undefined) {
          timeUsage.add(role, reading);
          return { answer, reading };
        }
        readingSoFar = reading;
      }
    } catch (error) {
      if (!(error instanceof ChannelError)) throw error;
      if (readingSoFar) timeUsage.add(role, readingSoFar);
      throw await this.explain(error);
    }
  }

  /** Ends the sandbox, and works out why the process stopped answering. */
  private async explain(error: ChannelError): Promise<Error> {
    const { scope, timeUsage } = this.setup;
    await this.channel.waitForExit(error);
    this.sandbox.finish();
    const result = await this.sandbox.ended;
    // The two processes share the time limit, so the one whose turn it was need not be the one that used it up.
    const role = result.exceededLimit === "time" ? timeUsage.causeOfTimeout(scope.deadline.seconds) : this.setup.role;
    if (role === undefined) return new MachineTooBusy();

    const { text, tail } = scope.output;
    const exit = error.reason === "garbled" ? undefined : result.exits[0];
    const title = TITLES[role];
    const failure =
      scope.interruption(result, title, true) ?? crashFailure(describeBenchmarkExit(title, exit, tail), text, tail);
    if (role === "attempt" || failure.status === "cancelled") return failure;
    // A failure of the original does not count against the attempt.
    return new Failure("unavailable", failure.message);
  }
}
