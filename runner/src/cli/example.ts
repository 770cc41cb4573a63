import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { Command, InvalidArgumentError } from "commander";
import { measuringCores } from "../jobs/machine";
import { messageOf } from "../protocol/failure";
import type { SanitizerId } from "../protocol/sanitizers";
import { builderOf } from "../systems";
import { benchSystem } from "../systems/benchmark";
import type { SystemBuild, Target } from "../systems/builder";
import { type System, systemsIn } from "../systems/catalogue";
import { install } from "../toolchains/install";
import { Home } from "../toolchains/locations";
import { type Toolchain, toolchainFor } from "../toolchains/pinned";
import { describe } from "./descriptions";
import { exampleFolders } from "./folders";
import { withProgress, finish, type JsonOption, showStatus, table, UsageError } from "./terminal";

export interface ExampleOptions {
  toolchain?: string;
  sanitize?: SanitizerId;
}

function parseRuns(text: string): number {
  if (/^[1-9]\d?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number from 1 to 99.");
}

function compilerFor({ java }: System, { toolchain: id, sanitize }: ExampleOptions): Toolchain {
  if (java && sanitize) throw new UsageError("Only C++ has sanitizers.");
  try {
    return toolchainFor(java ? "java" : "cpp", id);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

/** Installs what it needs, builds it, and returns the command that runs it. */
export async function buildSystem(build: SystemBuild, target: Target): Promise<string[]> {
  const home = new Home();
  await install(home, builderOf(build).components(build), withProgress);
  showStatus(`Building ${build.system.name} ...`);
  return builderOf(build)
    .build(home, build, target)
    .finally(() => showStatus(""));
}

async function bench(build: SystemBuild, args: string[]): Promise<void> {
  const options = new Command(`hotpath example ${build.system.name} -- bench`)
    .option("--runs <count>", "of the whole benchmark, each in a fresh process", parseRuns, 8)
    .option("--json", "print one JSON value and nothing else")
    .exitOverride()
    .parse(args, { from: "user" })
    .opts<JsonOption & { runs: number }>();
  if (build.sanitize) throw new UsageError("A sanitizer's times mean nothing. Use it with test.");
  const command = await buildSystem(build, "bench");
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort()).once("SIGTERM", () => interrupt.abort());
  const sitting = { runs: options.runs, cores: measuringCores(process.env.HOTPATH_CORES), signal: interrupt.signal };
  const result = await benchSystem(build, command, { ...sitting, onStatus: showStatus }).finally(() => showStatus(""));
  finish(result, true, options, describe(result, new Map()));
}

/** It has the terminal, the signals and the exit status to itself. */
async function handOver([program = "", ...first]: string[], args: string[]): Promise<void> {
  const child = spawn(program, [...first, ...args], { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  const [code, signal] = (await once(child, "close")) as [number | null, NodeJS.Signals];
  process.exitCode = code ?? 128 + constants.signals[signal];
}

export async function runExample(name: string | undefined, args: string[], options: ExampleOptions): Promise<void> {
  const systems = exampleFolders().flatMap(systemsIn);
  if (name === undefined) return console.log(table(systems.map((each) => [each.name, each.title])));
  const system = systems.find((each) => each.name === name);
  if (!system)
    throw new UsageError(`There is no example "${name}". There are: ${systems.map((each) => each.name).join(", ")}.`);
  const build = { system, toolchain: compilerFor(system, options), sanitize: options.sanitize };
  const [command, ...rest] = args;
  if (command === "bench") return bench(build, rest);
  return command === "test"
    ? handOver(await buildSystem(build, "tests"), rest)
    : handOver(await buildSystem(build, "program"), args);
}
