import type { Duplex } from "node:stream";
import { Failure } from "../protocol/failure";
import type { Running } from "../sandbox/sandbox";
import type { Turn } from "../statistics/grades";
import type { Executable } from "../languages/language";
import { Channel, Silence } from "../measuring/channel";
import { crashed, describeExit } from "../languages/crashes";
import type { Stage } from "../languages/stage";

const TITLES = { original: "The original", attempt: "Your code" };
type Role = keyof typeof TITLES;

export interface Deal {
  seed: number;
  size: number;
}

/** One build of a challenge, running in a sandbox of its own. Outside its turns all of its threads are stopped. */
export class Player {
  private readonly channel: Channel;

  private constructor(
    private readonly stage: Stage,
    private readonly running: Running,
    private readonly role: Role,
  ) {
    this.channel = new Channel(running.channels[0] as Duplex, running.exited[0] as Promise<void>);
  }

  /** Lends a player to `use`, and ends it afterwards. */
  static async during<T>(
    seat: { stage: Stage; executable: Executable; role: Role; heat: number; cores: readonly number[] },
    use: (player: Player) => Promise<T>,
  ): Promise<T> {
    const { stage, executable, role, heat, cores } = seat;
    const running = await stage.start({ commands: [executable.command(heat)], mounts: executable.mounts, cores });
    try {
      const player = new Player(stage, running, role);
      await player.hear();
      running.hold(true);
      return await use(player);
    } finally {
      running.finish();
      await running.ended;
    }
  }

  /** The input and its answer, each as a line of text. */
  tell({ seed, size }: Deal): Promise<{ given: string; answer: string }> {
    return this.turn(async () => ({ given: await this.ask(`tell ${seed} ${size}`), answer: await this.hear() }));
  }

  /** The clock is the runner's, and stops only when a digest of the answer has arrived. */
  play({ seed, size }: Deal): Promise<Turn & { digest: string }> {
    return this.turn(async () => {
      const start = performance.now();
      await this.ask(`deal ${seed} ${size}`);
      const dealt = performance.now();
      const digest = await this.ask("play");
      return { digest, dealing: (dealt - start) * 1e6, playing: (performance.now() - dealt) * 1e6 };
    });
  }

  private async turn<T>(work: () => Promise<T>): Promise<T> {
    this.running.hold(false);
    const result = await work();
    this.running.hold(true);
    return result;
  }

  private ask(request: string): Promise<string> {
    this.channel.send(request);
    return this.hear();
  }

  private async hear(): Promise<string> {
    try {
      return await this.channel.line();
    } catch (error) {
      if (!(error instanceof Silence)) throw error;
      const { stage, running, role } = this;
      await this.channel.letDie(error);
      running.finish();
      const ending = await running.ended;
      const { text, tail } = stage.output;
      const exit = error.garbled ? undefined : ending.exits[0];
      const title = TITLES[role];
      const failure = stage.interruption(ending, title, true) ?? crashed(describeExit(title, exit, tail), text, tail);
      // What befalls the original is not held against the attempt.
      throw role === "attempt" || failure.status === "cancelled"
        ? failure
        : new Failure("unavailable", failure.message);
    }
  }
}
