import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { claimStatusOf } from "../assembly/evidence";
import { checkExperiment, type Report } from "../experiments/check";
import { type Experiment, experimentNames, loadExperiment } from "../experiments/load";
import { recordExperiment } from "../experiments/record";
import { MACHINE } from "../jobs/machine";
import { Runner } from "../jobs/runner";
import { exampleFolders } from "./folders";
import { finish, type JsonOption, UsageError } from "./terminal";

export interface ExamplesOptions extends JsonOption {
  examples?: string;
}

function choose(names: string[], { examples }: ExamplesOptions): Experiment[] {
  if (examples && !existsSync(examples)) throw new UsageError(`There is no folder ${examples}.`);
  const folders = (examples ? [examples] : exampleFolders()).toReversed();
  const known = new Map(
    folders.flatMap((folder) => experimentNames(folder).map((name) => [name, resolve(folder, name)])),
  );
  if (known.size === 0) throw new UsageError(`No folder in ${examples} has an experiment.yaml.`);
  return (names.length > 0 ? names : [...known.keys()]).map((name) => {
    const folder = known.get(name);
    if (!folder) throw new UsageError(`There is no experiment "${name}". Choose from ${[...known.keys()].join(", ")}.`);
    return loadExperiment(folder);
  });
}

function describe({ experiment, toolchain, findings, skipped }: Report): string {
  const lines = findings.map((finding) =>
    finding.refutation === undefined
      ? `  holds    ${finding.says}`
      : `  ${claimStatusOf(finding).toUpperCase().padEnd(9)}${finding.says}\n           ${finding.refutation}`,
  );
  return [`${experiment} ${toolchain}`, ...lines, ...(skipped ? [`  skipped  ${skipped}`] : [])].join("\n");
}

export async function reportOn<Subject>(
  subjects: Subject[],
  options: JsonOption,
  examine: (runner: Runner, subject: Subject) => AsyncIterable<Report>,
): Promise<void> {
  const runner = new Runner();
  const reports: Report[] = [];
  try {
    await runner.worker.sandbox();
    for (const subject of subjects) {
      for await (const report of examine(runner, subject)) {
        reports.push(report);
        if (!options.json) console.log(describe(report));
      }
    }
  } finally {
    await runner.close();
  }
  const claims = reports.flatMap(({ findings, experiment, toolchain }) =>
    findings.map(({ says, refutation }) => ({
      experiment,
      toolchain,
      says,
      holds: !refutation,
      why: refutation ?? null,
    })),
  );
  const skipped = reports.flatMap(({ experiment, toolchain, skipped: why }) =>
    why ? [{ experiment, toolchain, why }] : [],
  );
  const failed = claims.filter(({ holds }) => !holds).length;
  const message =
    failed > 0 ? `${failed} of ${claims.length} claims do not hold.` : `All ${claims.length} claims hold.`;
  finish({ status: failed > 0 ? "rejected" : "ok", message, claims, skipped }, failed === 0, options, `\n${message}`);
}

export function check(names: string[], options: ExamplesOptions & { timing?: boolean }): Promise<void> {
  return reportOn(choose(names, options), options, (runner, experiment) =>
    checkExperiment(runner, experiment, options.timing ?? false),
  );
}

export function record(names: string[], options: ExamplesOptions & { place?: string }): Promise<void> {
  const place = options.place ?? (MACHINE.virtual ? "a shared virtual machine" : "a physical machine");
  return reportOn(choose(names, options), options, (runner, experiment) => recordExperiment(runner, experiment, place));
}
