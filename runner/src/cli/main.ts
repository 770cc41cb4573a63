import { Command, CommanderError, InvalidArgumentError } from "commander";
import { Failure, messageOf } from "../protocol/failure";
import { doctor } from "./doctor";
import { check, record } from "./experiments";
import type { ServeOptions } from "./serve";
import { buildSite } from "./site";
import { runSnippet } from "./snippets";
import { say, UsageError } from "./terminal";
import { installToolchains, listToolchains } from "./toolchains";

const JSON_OPTION = ["--json", "print one JSON value and nothing else"] as const;
const EXAMPLES_OPTION = ["--examples <folder>", "where the experiments are (default: the course's own)"] as const;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

const program = new Command("hotpath").description("Experiments in low-latency C++ and Java").exitOverride();

for (const [name, description] of [
  ["start", "install and build whatever is missing, then serve"],
  ["serve", "serve the site and the runner"],
] as const) {
  program
    .command(name)
    .description(description)
    .option("--port <number>", "0 picks a free one", parsePort, 3000)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--data <folder>", "where the server keeps its files (default: ~/.local/share/hotpath)")
    // Loaded late, so that the other commands do not wait for the web framework.
    .action(async (options: ServeOptions) => (await import("./serve")).serve(options, name === "start"));
}

program
  .command("build")
  .description("build the static site")
  .action(async () => say(`The site is in ${await buildSite()}`));

for (const [kind, description] of [
  ["bench", "measure a Google Benchmark or JMH file"],
  ["asm", "list a file's assembly or bytecode"],
] as const) {
  program
    .command(`${kind} <file>`)
    .description(description)
    .option("--toolchain <id>", "such as gcc-16, clang-23 or jdk-25")
    .option("--flags <flags>", "added after the default flags")
    .option(...JSON_OPTION)
    .action((file: string, options: Parameters<typeof runSnippet>[2]) => runSnippet(kind, file, options));
}

program
  .command("check [names...]")
  .description("verify experiments' claims, and that their recordings are up to date")
  .option("--timing", "also measure, and verify the claims about time")
  .option(...EXAMPLES_OPTION)
  .option(...JSON_OPTION)
  .action(check);

program
  .command("record [names...]")
  .description("measure experiments and write their recorded.json")
  .option("--place <words>", 'what this machine is, such as "a dedicated server"')
  .option(...EXAMPLES_OPTION)
  .option(...JSON_OPTION)
  .action(record);

program
  .command("doctor")
  .description("report on the sandbox, the toolchains and the cores")
  .option(...JSON_OPTION)
  .action(doctor);

program
  .command("toolchains")
  .description("list the pinned toolchains")
  .option(...JSON_OPTION)
  .action(listToolchains)
  .command("install [ids...]")
  .description("install toolchains (default: the default ones)")
  .option("--all", "every pinned toolchain")
  .action((ids: string[], _options: unknown, command: Command) => installToolchains(ids, command.optsWithGlobals()));

// `npm run` moves to the package's root, but the user's paths are from where they typed the command.
const { INIT_CWD, npm_lifecycle_event: script = "" } = process.env;
if (INIT_CWD && ["hotpath", "start"].includes(script)) process.chdir(INIT_CWD);

// As when the output is piped into `head`.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? undefined : 1));

try {
  await program.parseAsync();
} catch (error) {
  const parsing = error instanceof CommanderError;
  process.exitCode = parsing && error.exitCode === 0 ? 0 : parsing || error instanceof UsageError ? 2 : 1;
  if (!parsing) say(messageOf(error));
  if (process.exitCode !== 0 && process.argv.includes("--json")) {
    console.log(
      JSON.stringify(error instanceof Failure ? error.outcome : { status: "rejected", message: messageOf(error) }),
    );
  }
}
