import { Runner } from "../jobs/runner";
import { Failure } from "../protocol/failure";
import { platformProblem } from "../sandbox/diagnosis";
import { componentsFor, install } from "../toolchains/install";
import { Home } from "../toolchains/locations";
import { DEFAULT_TOOLCHAINS, type Toolchain, TOOLCHAINS } from "../toolchains/pinned";
import { sandboxParts } from "../toolchains/supervisor";
import { withProgress, finish, type JsonOption, say, table, UsageError } from "./terminal";

export function listToolchains(options: JsonOption): void {
  const toolchains = new Home().toolchains();
  const rows = toolchains.map((each) => [
    each.id,
    each.version,
    each.installed ? "installed" : "not installed",
    each.default ? "default" : "",
  ]);
  finish(toolchains, true, options, table(rows));
}

/** Installs what is missing and builds the harnesses, so that no first run has to wait. */
export async function setUp(runner: Runner, toolchains: Toolchain[]): Promise<void> {
  const problem = platformProblem();
  if (problem) throw new Failure("unavailable", `${problem.cause}. ${problem.remedy}`);
  const fresh = toolchains.filter((toolchain) => !runner.home.hasToolchain(toolchain));
  await install(runner.home, componentsFor(toolchains), withProgress);
  for (const toolchain of toolchains) {
    const prepare = (): Promise<void> => runner.worker.prepare(toolchain);
    await (fresh.includes(toolchain) ? withProgress(`Preparing ${toolchain.id}`, prepare) : prepare());
  }
}

export async function installToolchains(
  ids: string[],
  options: JsonOption & { all?: boolean; prepare?: boolean },
): Promise<void> {
  const named = ids.map((id) => {
    const toolchain = TOOLCHAINS.find((each) => each.id === id);
    if (toolchain) return toolchain;
    throw new UsageError(`There is no toolchain "${id}". Choose from ${TOOLCHAINS.map((each) => each.id).join(", ")}.`);
  });
  const chosen = options.all ? TOOLCHAINS : named.length > 0 ? named : DEFAULT_TOOLCHAINS;
  const runner = new Runner();
  if (options.prepare === false) {
    await install(runner.home, componentsFor(chosen), withProgress);
    await sandboxParts(runner.home);
  } else await setUp(runner, chosen);
  say(`Ready: ${chosen.map(({ id }) => id).join(", ")}`);
  finish(runner.home.toolchains(), true, options, "");
}
