// The commands that check experiments' claims, and record their results.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { checkExperiment } from "../experiments/check";
import { type Experiment, experimentNames, loadExperiment } from "../experiments/load";
import { recordExperiment } from "../experiments/record";
import { MACHINE } from "../jobs/machine";
import { printClaimReports } from "./claimReports";
import { exampleFolders } from "./folders";
import { coresOption, type ExamplesOption, examplesOption, type JsonOption, jsonOption } from "./options";
import { UsageError } from "./terminal";

type Options = ExamplesOption & JsonOption;

/** The named experiments, or with no names all of them. */
function chooseExperiments(names: string[], { examples }: Options): Experiment[] {
  if (examples && !existsSync(examples)) throw new UsageError(`There is no folder ${examples}.`);
  const folders = new Map<string, string>();
  // A teacher's own come last here, and so replace ours of the same name.
  for (const parent of examples ? [examples] : exampleFolders().toReversed()) {
    for (const name of experimentNames(parent)) folders.set(name, resolve(parent, name));
  }
  if (folders.size === 0) throw new UsageError(`No folder in ${examples} has an experiment.yaml.`);
  const knownNames = [...folders.keys()];
  const chosenNames = names.length > 0 ? names : knownNames;
  return chosenNames.map((name) => {
    const folder = folders.get(name);
    if (!folder) throw new UsageError(`There is no experiment "${name}". Choose from ${knownNames.join(", ")}.`);
    return loadExperiment(folder);
  });
}

function check(names: string[], options: Options & { timing?: boolean }): Promise<void> {
  return printClaimReports(chooseExperiments(names, options), options, (runner, experiment) =>
    checkExperiment(runner, experiment, options.timing ?? false),
  );
}

function record(names: string[], options: Options & { place?: string }): Promise<void> {
  const defaultPlace = MACHINE.virtual ? "a shared virtual machine" : "a physical machine";
  return printClaimReports(chooseExperiments(names, options), options, (runner, experiment) =>
    recordExperiment(runner, experiment, options.place ?? defaultPlace),
  );
}

export function addExperimentCommands(program: Command): void {
  program
    .command("check [names...]")
    .description("verify experiments' claims, and that their recordings are up to date")
    .option("--timing", "also measure, and verify the claims about time")
    .addOption(examplesOption())
    .addOption(coresOption())
    .addOption(jsonOption())
    .action(check);
  program
    .command("record [names...]")
    .description("measure experiments and write their recorded.json")
    .option("--place <words>", 'what this machine is, such as "a dedicated server"')
    .addOption(examplesOption())
    .addOption(coresOption())
    .addOption(jsonOption())
    .action(record);
}
