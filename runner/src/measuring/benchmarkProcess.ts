// A harness in a sandbox of its own. It runs only while it is working on a request, and is stopped in between.
import type { Duplex } from "node:stream";
import { crashed, describeExit } from "../languages/crashes";
import type { Files } from "../languages/language";
import type { LimitScope } from "../languages/limitScope";
import { Failure } from "../protocol/failure";
import type { SandboxSpec } from "../sandbox/command";
import type { RunningSandbox } from "../sandbox/sandbox";
import { Channel, Silence } from "./channel";
import type { Message, MessageOf, Ready } from "./messages";

export interface Launch {
  contents: SandboxSpec;
  /** What to call its benchmark in a message. */
  title: string;
}

const BEFORE_ANY_BENCHMARK = "The program";

export class BenchmarkProcess {
  private readonly channel: Channel;

  constructor(
    private readonly scope: LimitScope,
    private readonly running: RunningSandbox,
    private readonly title: string,
  ) {
    this.channel = new Channel(running.channels[0] as Duplex, running.exited[0] as Promise<void>);
  }

  /** Waits for the snippet's static initialisers. `noBenchmarks` is the advice for a program that just ends. */
  async ready(noBenchmarks: string): Promise<Ready> {
    try {
      return await this.receive(["ready"], BEFORE_ANY_BENCHMARK);
    } catch (error) {
      const [exit] = (await this.running.ended).exits;
      const endedWell = exit?.code === 0 && exit.signal === 0;
      if (!(error instanceof Failure) || error.status !== "crashed" || !endedWell) throw error;
      const message = `The program ended without running any benchmark. ${noBenchmarks}`;
      throw new Failure("no-benchmarks", message, { output: this.scope.output.text });
    }
  }

  /** Lets the process run until it has answered and has stopped again. If it dies instead, this throws the reason. */
  ask<Type extends Message["type"]>(request: string, answers: Type[]): Promise<MessageOf<Type>> {
    this.channel.send(request);
    this.running.hold(false);
    return this.receive(answers, this.title);
  }

  /** Lets the process end by itself, and returns the files that it left. */
  async close(): Promise<Files> {
    this.channel.close();
    this.running.hold(false);
    return (await this.running.ended).files;
  }

  /** Ends the sandbox, and returns the limit that it broke, if it broke one. */
  async end(): Promise<Failure | undefined> {
    this.running.finish();
    return this.scope.interruption(await this.running.ended, this.title, false);
  }

  private async receive<Type extends Message["type"]>(types: Type[], subject: string): Promise<MessageOf<Type>> {
    try {
      const message = await this.channel.receive(types);
      await this.running.untilHeld();
      return message;
    } catch (error) {
      if (!(error instanceof Silence)) throw error;
      await this.channel.letDie(error);
      this.running.finish();
      const ending = await this.running.ended;
      const { text, tail } = this.scope.output;
      const exit = error.garbled ? undefined : ending.exits[0];
      throw this.scope.interruption(ending, subject, true) ?? crashed(describeExit(subject, exit, tail), text, tail);
    }
  }
}

/**
 * Starts the processes, which share the job's limits equally, and lends them to `use`. Each has its own sandbox, so one
 * benchmark's files and ports are not another's.
 */
export async function withProcesses<T>(
  scope: LimitScope,
  launches: readonly Launch[],
  use: (processes: BenchmarkProcess[]) => Promise<T>,
): Promise<T> {
  const started: BenchmarkProcess[] = [];
  const endAll = (): Promise<(Failure | undefined)[]> => Promise.all(started.map((process) => process.end()));
  let result: T;
  try {
    for (const { contents, title } of launches) {
      started.push(new BenchmarkProcess(scope, await scope.start(contents, launches.length), title));
    }
    result = await use(started);
  } catch (error) {
    await endAll();
    throw error;
  }
  const failure = (await endAll()).find((each) => each !== undefined);
  if (failure) throw failure;
  return result;
}

/** The same for one process, once it is ready. */
export function withProcess<T>(
  scope: LimitScope,
  launch: Launch,
  noBenchmarks: string,
  use: (process: BenchmarkProcess, ready: Ready) => Promise<T>,
): Promise<T> {
  return withProcesses(scope, [launch], async (processes) => {
    const process = processes[0] as BenchmarkProcess;
    return use(process, await process.ready(noBenchmarks));
  });
}
