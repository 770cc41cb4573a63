import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { measuringCores } from "../jobs/machine";
import { Failure, messageOf } from "../protocol/failure";
import { COMPARABLE_PERCENTILES } from "../protocol/reports";
import { SANITIZER_IDS } from "../protocol/sanitizers";
import { LANES } from "../protocol/workers";
import { backUpData, recoverData, restoreData } from "./backups";
import { checkChallenges, grade } from "./challenges";
import { addInstructor, resetPassword } from "./data";
import { doctor } from "./doctor";
import { runExample } from "./example";
import { check, record } from "./experiments";
import { printExplorerConfig } from "./explorer";
import { scaffold } from "./scaffold";
import type { ServeOptions } from "./serve";
import { buildSite, type SiteOptions } from "./site";
import { runSnippet, type SnippetOptions } from "./snippets";
import { say, UsageError } from "./terminal";
import { installToolchains, listToolchains } from "./toolchains";
import { runValkey } from "./valkey";
import type { WorkerOptions } from "./worker";

const JSON_OPTION = ["--json", "print one JSON value and nothing else"] as const;
const DATA_OPTION = ["--data <folder>", "where the server keeps its files (default: ~/.local/share/hotpath)"] as const;
const EXAMPLES_OPTION = ["--examples <folder>", "where the experiments are (default: the course's own)"] as const;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

function parsePercent(text: string): number {
  if (!/^\d+(\.\d+)?%?$/.test(text)) throw new InvalidArgumentError("Give a percentage, such as 10.");
  return parseFloat(text);
}

function parsePercentile(text: string): number {
  const percentile = Number(text.replace(/^p/i, ""));
  if (COMPARABLE_PERCENTILES.includes(percentile)) return percentile;
  throw new InvalidArgumentError(`Give one of these percentiles: ${COMPARABLE_PERCENTILES.join(", ")}.`);
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** It sets the variable, which every runner in this process reads. */
function coresOption(): Option {
  return new Option("--cores <list>", "the cores to measure on, such as 2,3").env("HOTPATH_CORES").argParser((list) => {
    try {
      measuringCores(list);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
    return (process.env.HOTPATH_CORES = list);
  });
}

const queueOption = (): Option =>
  new Option("--queue <address>", "the Valkey that joins a server and its workers: redis://... or rediss://...").env(
    "HOTPATH_QUEUE",
  );

function parseUrl(text: string): string {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError("Give an address such as https://example.org/course/.");
  return text;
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
    .option(...DATA_OPTION)
    .addOption(queueOption())
    .option("--course", "serve a class: with accounts, assignments and a gradebook")
    .addOption(
      new Option("--reading <who>", "whether a course's lessons can be read without signing in (default: open)")
        .choices(["open", "closed"])
        .env("HOTPATH_READING"),
    )
    .addOption(coresOption())
    // Loaded late, so that the other commands do not wait for the web framework.
    .action(async (options: ServeOptions) => (await import("./serve")).serve(options, name === "start"));
}

/** These work while the server is running. */
const dataCommand = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .option(...DATA_OPTION)
    .option(...JSON_OPTION);
const urlOption = (): Option =>
  new Option("--url <address>", "the course, as a browser reaches it; default: where its server last started").env(
    "HOTPATH_URL",
  );

dataCommand("backup <file>", "copy the database to a new file").action(backUpData);
dataCommand("restore <file>", "replace the database's contents with a backup's").action(restoreData);
dataCommand("recover", "after a restore, bring back all work that is newer than the backup").action(recoverData);
dataCommand("add-instructor", "print a link that makes one instructor").addOption(urlOption()).action(addInstructor);
dataCommand("reset-password <email>", "print a link that sets an account's password")
  .addOption(urlOption())
  .action(resetPassword);

program
  .command("build")
  .description("build the static site")
  .option("--url <address>", "where it will be published, which may have a path", parseUrl)
  .option("--out <folder>", "default: website/build")
  .addOption(new Option("--course", "build the site that serve --course uses, ahead of time").conflicts(["url", "out"]))
  .action(async (options: SiteOptions) => say(`The site is in ${await buildSite(options)}`));

program
  .command("worker")
  .description("do a server's jobs on this machine")
  .addOption(queueOption())
  .addOption(new Option("--name <name>", "what results call this machine (default: its host name)").env("HOTPATH_NAME"))
  .addOption(new Option("--only <lane>", "take one kind of job").choices(LANES))
  .addOption(coresOption())
  .action(async (options: WorkerOptions) => (await import("./worker")).work(options));

program
  .command("queue")
  .description("run the pinned Valkey, for a server and its workers")
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .option("--port <number>", "without TLS; 0 for none", parsePort, 6379)
  .addOption(new Option("--password-file <file>", "made if there is none").env("HOTPATH_QUEUE_PASSWORD_FILE"))
  .option("--tls-port <number>", "with TLS", parsePort)
  .option("--tls-cert <file>", "its certificate, as PEM")
  .option("--tls-key <file>", "and its key")
  .option("--install-only", "install it, and stop")
  .action(runValkey);

function snippetCommand(name: string, kind: "bench" | "asm" | "program", description: string): Command {
  const repeatable = kind === "asm" ? "" : "; repeat it to compare";
  const command = program
    .command(`${name} <files...>`)
    .description(description)
    .option("--toolchain <id>", `such as gcc-16, clang-23 or jdk-25${repeatable}`, collect)
    .option("--flags <flags>", `added after the default flags${repeatable}`, collect)
    .option(...JSON_OPTION)
    .action((files: string[], options: SnippetOptions) => runSnippet(kind, files, options));
  if (kind === "asm") return command;
  return command
    .option("--baseline <family>", "the benchmark to compare with (default: the first)")
    .option("--against <old-file>", "an earlier version of the first file, to take turns with")
    .option(
      "--fail-if-slower <percent>",
      "exit with 1 if anything is surely this much slower than before",
      parsePercent,
    )
    .option(
      "--percentile <p>",
      "with --fail-if-slower: judge this percentile, such as 99, not the mean",
      parsePercentile,
    )
    .option("--profile", "also sample where C++ spends its time, by function and line")
    .addOption(
      new Option("--sanitize <name>", "check C++ with a sanitizer instead of timing it").choices(SANITIZER_IDS),
    )
    .option("--csv <file>", "save the numbers")
    .option("--svg <file>", "save the chart")
    .option("--view <name>", "which to save: times, speedup, spread, tail, percentiles, histogram, plot-1 ...")
    .addOption(coresOption());
}

snippetCommand("bench", "bench", "measure a Google Benchmark or JMH file")
  .option("--tail", "also time each operation, for percentiles and their verdicts")
  .option("--simulate", "count C++'s instructions and misses under callgrind");
snippetCommand("run", "program", "run a program that reports its own times, series and histograms");
snippetCommand("asm", "asm", "list a file's assembly or bytecode")
  .addOption(new Option("--syntax <name>", "default: intel").choices(["intel", "att"]))
  .option("--library", "also list the library functions that were compiled")
  .option("--remarks", "say what was inlined and vectorised, and why not")
  .option("--machine-code", "run Java's benchmarks, and list what C2 made of them");

program
  .command("example [name] [args...]")
  .description("build a case study with a pinned compiler, and run it: NAME -- bench, test, or its own commands")
  .option("--toolchain <id>", "such as gcc-16 or clang-23")
  .addOption(new Option("--sanitize <name>", "build it with a sanitizer").choices(SANITIZER_IDS))
  .addOption(coresOption())
  .action(runExample);

program
  .command("ce-config")
  .description("print the settings with which a self-hosted Compiler Explorer uses this runner's compilers")
  .option("--url <address>", "this runner, as that instance reaches it", "http://127.0.0.1:3000")
  .option(...JSON_OPTION)
  .action(printExplorerConfig);

program
  .command("check [names...]")
  .description("verify experiments' claims, and that their recordings are up to date")
  .option("--timing", "also measure, and verify the claims about time")
  .option(...EXAMPLES_OPTION)
  .addOption(coresOption())
  .option(...JSON_OPTION)
  .action(check);

program
  .command("record [names...]")
  .description("measure experiments and write their recorded.json")
  .option("--place <words>", 'what this machine is, such as "a dedicated server"')
  .option(...EXAMPLES_OPTION)
  .addOption(coresOption())
  .option(...JSON_OPTION)
  .action(record);

program
  .command("grade <challenge> <file>")
  .description("check an attempt at a challenge, and time it against the original")
  .option("--no-timing", "only check its answers")
  .option(...EXAMPLES_OPTION)
  .addOption(coresOption())
  .option(...JSON_OPTION)
  .action(grade);

program
  .command("check-challenges [names...]")
  .description("verify that model solutions are right, and that fast wrong answers fail")
  .option("--timing", "also verify that each solution reaches its stretch goal, and no original passes")
  .option(...EXAMPLES_OPTION)
  .addOption(coresOption())
  .option(...JSON_OPTION)
  .action(checkChallenges);

program
  .command("new <name>")
  .description("write a lesson and its experiment to start from")
  .option("--part <name>", "its folder in content/ (default: the last)")
  .option("--root <folder>", "where content/ and examples/ are (default: the course's own)")
  .option(...JSON_OPTION)
  .action(scaffold);

program
  .command("author")
  .description("serve the site with a runner, and reload it as lessons and experiments change")
  .option("--port <number>", "the port on loopback", parsePort, 3000)
  .action(async (options: { port: number }) => (await import("./author")).author(options));

program
  .command("doctor")
  .description("report on the sandbox, the toolchains and how quiet the machine is")
  .addOption(coresOption())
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
  .option("--no-prepare", "leave out what needs a working sandbox, as when building an image")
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
