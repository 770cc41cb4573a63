// Runs one build of a challenge in a sandbox of its own, behind the supervisor's stopwatch.
import type { Duplex } from "node:stream";
import { Failure } from "../protocol/failure";
import type { RunningSandbox } from "../sandbox/sandbox";
import type { Turn } from "../statistics/grades";
import type { Reading } from "../statistics/readings";
import type { Executable } from "../languages/language";
import { Channel, Silence } from "../measuring/channel";
import { crashed, describeExit } from "../languages/crashes";
import type { LimitScope } from "../languages/limitScope";
import { readStopwatchLine, WITH_STOPWATCH } from "./stopwatch";
import type { Role, TimeSheet } from "./timeSheet";

const TITLES: Record<Role, string> = { original: "The original", attempt: "Your code" };
/** Sends nothing, and waits for the player's next line. */
const LISTEN = "";

export interface Deal {
  seed: number;
  size: number;
}

interface PlayerSetup {
  scope: LimitScope;
  timeSheet: TimeSheet;
  executable: Executable;
  role: Role;
  /** Which pair it is in, which decides its link layout. */
  pair: number;
  cores: readonly number[];
}

interface Answered {
  answer: string;
  reading: Reading;
}

/** The time limit was reached, and neither player had used enough of it to be the cause. */
export class MachineTooBusy extends Error {}

/** Outside its turns all of its threads are stopped. */
export class Player {
  private readonly channel: Channel;

  private constructor(
    private readonly setup: PlayerSetup,
    private readonly running: RunningSandbox,
  ) {
    this.channel = new Channel(running.channels[0] as Duplex, running.exited[0] as Promise<void>);
  }

  /** Lends a player to `use`, and ends it afterwards. */
  static async during<T>(setup: PlayerSetup, use: (player: Player) => Promise<T>): Promise<T> {
    const { scope, executable, pair, cores } = setup;
    const commands = [executable.command(pair)];
    const running = await scope.start({ commands, mounts: executable.mounts, cores, environment: WITH_STOPWATCH });
    try {
      const player = new Player(setup, running);
      player.startTurn(LISTEN);
      await player.hear();
      return await use(player);
    } finally {
      running.finish();
      await running.ended;
    }
  }

  /** The input and its answer, each as a line of text. */
  async tell({ seed, size }: Deal): Promise<{ given: string; answer: string }> {
    this.startTurn(`tell ${seed} ${size}`, LISTEN);
    const given = await this.hear();
    const { answer } = await this.hear();
    return { given: given.answer, answer };
  }

  /** The clock stops only when a digest of the answer has been written. */
  async play({ seed, size }: Deal): Promise<Turn & { digest: string }> {
    this.startTurn(`deal ${seed} ${size}`, "play");
    const dealt = await this.hear();
    const played = await this.hear();
    return { digest: played.answer, dealing: dealt.reading, playing: played.reading };
  }

  private startTurn(...requests: string[]): void {
    this.channel.send(requests.join("\t"));
  }

  private async hear(): Promise<Answered> {
    const { timeSheet, role, cores } = this.setup;
    let unfinished: Reading | undefined;
    try {
      for (;;) {
        const { reading, answer } = readStopwatchLine(await this.channel.line(), cores.length);
        if (answer !== undefined) {
          timeSheet.add(role, reading);
          return { answer, reading };
        }
        unfinished = reading;
      }
    } catch (error) {
      if (!(error instanceof Silence)) throw error;
      if (unfinished) timeSheet.add(role, unfinished);
      throw await this.causeOf(error);
    }
  }

  private async causeOf(silence: Silence): Promise<Error> {
    const { scope, timeSheet } = this.setup;
    await this.channel.letDie(silence);
    this.running.finish();
    const ending = await this.running.ended;
    // The players share the time limit, so the one whose turn it was need not be the one that used it up.
    const role = ending.exceededLimit === "time" ? timeSheet.culprit(scope.deadline.seconds) : this.setup.role;
    if (role === undefined) return new MachineTooBusy();
    const { text, tail } = scope.output;
    const exit = silence.garbled ? undefined : ending.exits[0];
    const title = TITLES[role];
    const failure = scope.interruption(ending, title, true) ?? crashed(describeExit(title, exit, tail), text, tail);
    // What befalls the original is not held against the attempt.
    return role === "attempt" || failure.status === "cancelled" ? failure : new Failure("unavailable", failure.message);
  }
}
