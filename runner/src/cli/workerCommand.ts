// Declares `worker`. Its code is loaded only when it runs, so no other command waits for the queue's libraries.
import { type Command, Option } from "commander";
import { LANES } from "../protocol/workers";
import { coresOption, queueOption } from "./options";
import type { WorkerOptions } from "./worker";

export function addWorkerCommand(program: Command): void {
  program
    .command("worker")
    .description("do a server's jobs on this machine")
    .addOption(queueOption())
    .addOption(
      new Option("--name <name>", "what results call this machine (default: its host name)").env("HOTPATH_NAME"),
    )
    .addOption(new Option("--only <lane>", "take one kind of job").choices(LANES))
    .addOption(coresOption())
    .action(async (options: WorkerOptions) => {
      const { runWorker } = await import("./worker");
      await runWorker(options);
    });
}
