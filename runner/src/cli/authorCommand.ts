// Declares `author`. Its code is loaded only when it runs, so no other command waits for the web framework.
import type { Command } from "commander";
import { parsePort } from "./options";

export function addAuthorCommand(program: Command): void {
  program
    .command("author")
    .description("serve the site with a runner, and reload it as lessons and experiments change")
    .option("--port <number>", "the port on loopback", parsePort, 3000)
    .action(async ({ port }: { port: number }) => {
      const { serveForAuthor } = await import("./author");
      await serveForAuthor(port);
    });
}
