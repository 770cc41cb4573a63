import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { checkExperiment, type Report } from "../experiments/check";
import { type Experiment, experimentNames, loadExperiment } from "../experiments/load";
import { recordExperiment } from "../experiments/record";
import { MACHINE } from "../jobs/machine";
import { Runner } from "../jobs/runner";
import { packageRoot } from "../toolchains/locations";
import { finish, type JsonOption, UsageError } from "./terminal";

export interface ExamplesOptions extends JsonOption {
  examples?: string;
}

function choose(names: string[], { examples = join(packageRoot(), "examples") }: ExamplesOptions): Experiment[] {
  if (!existsSync(examples)) throw new UsageError(`There is no folder ${examples}.`);
  const known = experimentNames(examples);
  if (known.length === 0) throw new UsageError(`No folder in ${examples} has an experiment.yaml.`);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`There is no experiment "${unknown}". Choose from ${known.join(", ")}.`);
  return (names.length > 0 ? names : known).map((name) => loadExperiment(resolve(examples, name)));
}

function describe({ experiment, toolchain, findings, skipped }: Report): string {
  const lines = findings.map(({ says, refutation }) =>
    refutation === undefined ? `  holds    ${says}` : `  FAILS    ${says}\n           ${refutation}`,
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
