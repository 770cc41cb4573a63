import { MACHINE, systemFile } from "../jobs/machine";
import { Runner, snippetJob } from "../jobs/runner";
import { LIBRARIES, LIBRARY_IDS } from "../protocol/libraries";
import { messageOf } from "../protocol/failure";
import type { Sandbox } from "../sandbox/sandbox";
import { installCommand } from "../toolchains/locations";
import { type Toolchain, TOOLCHAINS } from "../toolchains/pinned";
import { type Check, measuredChecks, NOISE_PROBE, settingChecks } from "./quietness";
import { finish, type JsonOption } from "./terminal";

const TRIAL_SOURCES = { cpp: "int one() { return 1; }", java: "class One { int one() { return 1; } }" };

function sandboxChecks({ cgroups }: Sandbox): Check[] {
  const memory = cgroups ? `a version ${cgroups.version} cgroup` : "the supervisor, which sums a job's resident memory";
  const user = process.getuid?.() === 0 ? "nobody" : "you";
  return [
    { name: "sandbox", level: "ok", detail: `bubblewrap with a seccomp filter; jobs run as ${user}` },
    { name: "limits", level: "ok", detail: `memory is limited by ${memory}; processes by the supervisor` },
  ];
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
  // The comment keeps the build cache from answering.
  const files = [{ name: `One.${language}`, content: `${TRIAL_SOURCES[language]} // ${crypto.randomUUID()}` }];
  const result = await runner.run({ kind: "asm", files, libraries: [], builds: [{ toolchain: name }] });
  if (result.status === "ok") return { name, level: "ok", detail: `${version} compiles` };
  const remedy = `Delete ${runner.home.prefix(toolchain)}, then run: ${installCommand(name)}`;
  return { name, level: "problem", detail: `${result.message}\n${remedy}` };
}

function libraryChecks({ home }: Runner): Check[] {
  const install = `Run: ${installCommand()}`;
  const remedies = {
    abseil: install,
    boost: install,
    tbb: install,
    openmp: install,
    disruptor: install,
    dpdk: "One experiment needs it: apt-get install libdpdk-dev",
  };
  return LIBRARY_IDS.map((name) =>
    home.libraries().includes(name)
      ? { name, level: "ok", detail: `${LIBRARIES[name].title} is installed` }
      : { name, level: "note", detail: `not installed. ${remedies[name]}` },
  );
}

export async function doctor(options: JsonOption): Promise<void> {
  const runner = new Runner();
  const checks = await runner.worker
    .sandbox()
    .then(sandboxChecks, (error): Check[] => [{ name: "sandbox", level: "problem", detail: messageOf(error) }]);
  const canRun = checks.every(({ level }) => level === "ok");
  for (const toolchain of TOOLCHAINS) checks.push(await toolchainCheck(runner, toolchain, canRun));
  checks.push(...libraryChecks(runner), ...settingChecks(systemFile, MACHINE, runner.worker.measuringCores));
  if (canRun) {
    const probe = await runner.run(snippetJob("bench", { source: NOISE_PROBE, language: "cpp" }));
    checks.push(...measuredChecks(probe, systemFile));
  }
  checks.push({ name: "home", level: "ok", detail: runner.home.path });
  await runner.close();

  const problem = checks.find(({ level }) => level === "problem");
  const outcome = {
    status: problem ? "unavailable" : "ok",
    message: problem ? `${problem.name}: ${problem.detail}` : "",
  };
  const lines = checks.map(
    ({ name, level, detail }) =>
      `${level.padEnd(8)} ${name.padEnd(9)} ${detail.replaceAll("\n", `\n${" ".repeat(19)}`)}`,
  );
  finish({ ...outcome, machine: MACHINE, checks }, !problem, options, lines.join("\n"));
}
