// The `doctor` command, which checks whether this machine can run code, and how well it can measure.
import type { Command } from "commander";
import { MACHINE, systemFile } from "../jobs/machine";
import { Runner, snippetJob } from "../jobs/runner";
import { LANGUAGES } from "../protocol/languages";
import { LIBRARIES, LIBRARY_IDS } from "../protocol/libraries";
import { messageOf } from "../protocol/failure";
import { installCommand } from "../toolchains/locations";
import { LIBRARY_COMPONENTS, type Toolchain, TOOLCHAINS } from "../toolchains/pinned";
import { type Check, ok, settingChecks } from "./machineChecks";
import { measuredChecks, NOISE_PROBE } from "./noiseChecks";
import { coresOption, type JsonOption, jsonOption } from "./options";
import { printResult } from "./terminal";

async function sandboxChecks({ worker }: Runner): Promise<Check[]> {
  try {
    const { cgroups } = await worker.sandbox();
    const memory = cgroups
      ? `a version ${cgroups.version} cgroup`
      : "the supervisor, which sums a job's resident memory";
    const user = process.getuid?.() === 0 ? "nobody" : "you";
    return [
      ok("sandbox", `bubblewrap with a seccomp filter; jobs run as ${user}`),
      ok("limits", `memory is limited by ${memory}; processes by the supervisor`),
    ];
  } catch (error) {
    return [{ name: "sandbox", level: "problem", detail: messageOf(error) }];
  }
}

async function toolchainCheck(runner: Runner, toolchain: Toolchain, canRun: boolean): Promise<Check> {
  const { id: name, version, language } = toolchain;
  if (!runner.home.hasToolchain(toolchain)) {
    return {
      name,
      level: toolchain.default ? "problem" : "note",
      detail: `not installed. Run: ${installCommand(name)}`,
    };
  }
  if (!canRun) return { name, level: "note", detail: `${version} is installed, but cannot be tried without a sandbox` };
  const { snippetFile, minimalSource } = LANGUAGES[language];
  // The comment keeps the build cache from answering.
  const files = [{ name: snippetFile, content: `${minimalSource} // ${crypto.randomUUID()}` }];
  const result = await runner.run({ kind: "asm", files, libraries: [], builds: [{ toolchain: name }] });
  if (result.status === "ok") return ok(name, `${version} compiles`);
  const remedy = `Delete ${runner.home.prefix(toolchain)}, then run: ${installCommand(name)}`;
  return { name, level: "problem", detail: `${result.message}\n${remedy}` };
}

function libraryChecks({ home }: Runner): Check[] {
  return LIBRARY_IDS.map((name) => {
    if (home.libraries().includes(name)) return ok(name, `${LIBRARIES[name].title} is installed`);
    // DPDK alone is not pinned, and comes from the system's packages.
    const isPinned = LIBRARY_COMPONENTS[name] !== undefined;
    const remedy = isPinned ? `Run: ${installCommand()}` : "One experiment needs it: apt-get install libdpdk-dev";
    return { name, level: "note", detail: `not installed. ${remedy}` };
  });
}

async function runChecks(runner: Runner): Promise<Check[]> {
  const checks = await sandboxChecks(runner);
  const canRun = checks.every(({ level }) => level === "ok");
  for (const toolchain of TOOLCHAINS) checks.push(await toolchainCheck(runner, toolchain, canRun));
  checks.push(...libraryChecks(runner), ...settingChecks(systemFile, MACHINE, runner.worker.measuringCores));
  if (canRun) {
    const probe = await runner.run(snippetJob("bench", { source: NOISE_PROBE, language: "cpp" }));
    checks.push(...measuredChecks(probe, systemFile));
  }
  checks.push(ok("home", runner.home.path));
  return checks;
}

const LEVEL_WIDTH = 8;
const NAME_WIDTH = 9;

function describeCheck({ name, level, detail }: Check): string {
  const indent = " ".repeat(LEVEL_WIDTH + 1 + NAME_WIDTH + 1);
  return `${level.padEnd(LEVEL_WIDTH)} ${name.padEnd(NAME_WIDTH)} ${detail.replaceAll("\n", `\n${indent}`)}`;
}

async function doctor(options: JsonOption): Promise<void> {
  const runner = new Runner();
  const checks = await runChecks(runner);
  await runner.close();
  const problem = checks.find(({ level }) => level === "problem");
  const outcome = problem
    ? { status: "unavailable", message: `${problem.name}: ${problem.detail}` }
    : { status: "ok", message: "" };
  printResult({ ...outcome, machine: MACHINE, checks }, !problem, options, checks.map(describeCheck).join("\n"));
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("report on the sandbox, the toolchains and how quiet the machine is")
    .addOption(coresOption())
    .addOption(jsonOption())
    .action(doctor);
}
