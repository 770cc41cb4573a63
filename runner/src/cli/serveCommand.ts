// Declares `start` and `serve`. Their code is loaded only when one runs, so no other command waits for the web framework.
import { type Command, Option } from "commander";
import { coresOption, dataOption, parsePort, queueOption } from "./options";
import type { ServeOptions } from "./serve";

function addServeCommand(program: Command, name: string, description: string, install: boolean): void {
  const readingDescription = "whether a course's lessons can be read without signing in (default: open)";
  program
    .command(name)
    .description(description)
    .option("--port <number>", "0 picks a free one", parsePort, 3000)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .addOption(dataOption())
    .addOption(queueOption())
    .option("--course", "serve a class: with accounts, assignments and a gradebook")
    .addOption(new Option("--reading <who>", readingDescription).choices(["open", "closed"]).env("HOTPATH_READING"))
    .addOption(coresOption())
    .action(async (options: Omit<ServeOptions, "install">) => {
      const { serve } = await import("./serve");
      await serve({ ...options, install });
    });
}

export function addServeCommands(program: Command): void {
  addServeCommand(program, "start", "install and build whatever is missing, then serve", true);
  addServeCommand(program, "serve", "serve the site and the runner", false);
}
