import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../protocol/failure";
import type { Contents } from "../../sandbox/command";
import type { Running } from "../../sandbox/sandbox";
import type { Files } from "../language";
import type { Stage } from "../stage";
import { Channel, Silence } from "./channel";
import { crashed, describeExit } from "./crashes";

const DYING_MS = 2000;

/** Gives a process that has closed its channel time to finish dying, so that we learn why. */
export async function letDie({ exited }: Running, { garbled, channel }: Silence): Promise<void> {
  if (!garbled) await Promise.race([exited[channel.command], sleep(DYING_MS, undefined, { ref: false })]);
}

/**
 * Starts harnesses in one sandbox and lends out their channels. If one stops answering, this throws the reason. If `use`
 * closes them all, it returns the files that they left.
 */
export async function withProcesses(
  stage: Stage,
  contents: Contents,
  noBenchmarks: string,
  use: (channels: Channel[]) => Promise<void>,
): Promise<Files> {
  const running = await stage.start(contents);
  const { channels, exited, ended } = running;
  let silence: Silence | undefined;
  try {
    await use(channels.map((stream, command) => new Channel(stream, command, exited[command] as Promise<void>)));
  } catch (error) {
    if (!(error instanceof Silence)) throw error;
    silence = error;
    await letDie(running, error);
  } finally {
    running.finish();
    await ended;
  }

  const ending = await ended;
  const { output } = stage;
  const subject = silence?.during ?? "The program";
  const interruption = stage.interruption(ending, subject, silence !== undefined);
  if (interruption) throw interruption;
  if (!silence) return ending.files;
  const exit = silence.garbled ? undefined : ending.exits[silence.channel.command];
  if (silence.during === undefined && exit?.code === 0 && exit.signal === 0) {
    const message = `The program ended without running any benchmark. ${noBenchmarks}`;
    throw new Failure("no-benchmarks", message, { output: output.text });
  }
  throw crashed(describeExit(subject, exit, output.tail), output.text, output.tail);
}
