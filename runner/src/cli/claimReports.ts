// Prints which claims hold, for `check`, `record` and `check-challenges`.
import { type ClaimResult, claimStatusOf } from "../assembly/evidence";
import type { ClaimReport } from "../experiments/check";
import { Runner } from "../jobs/runner";
import type { JsonOption } from "./options";
import { printResult } from "./terminal";

const STATUS_WIDTH = 9;

const statusLine = (status: string, text: string): string => `  ${status.padEnd(STATUS_WIDTH)}${text}`;

function describeClaim(claim: ClaimResult): string[] {
  if (claim.refutation === undefined) return [statusLine("holds", claim.says)];
  return [statusLine(claimStatusOf(claim).toUpperCase(), claim.says), statusLine("", claim.refutation)];
}

function describeReport({ experiment, toolchain, claims, skipped }: ClaimReport): string {
  const lines = [`${experiment} ${toolchain}`, ...claims.flatMap(describeClaim)];
  if (skipped) lines.push(statusLine("skipped", skipped));
  return lines.join("\n");
}

function printSummary(reports: ClaimReport[], options: JsonOption): void {
  const claims = reports.flatMap((report) =>
    report.claims.map(({ says, refutation }) => ({
      experiment: report.experiment,
      toolchain: report.toolchain,
      says,
      holds: !refutation,
      why: refutation ?? null,
    })),
  );
  const skipped = reports
    .filter((report) => report.skipped)
    .map(({ experiment, toolchain, skipped: why }) => ({ experiment, toolchain, why }));
  const failures = claims.filter(({ holds }) => !holds).length;
  const allHold = failures === 0;
  const message = allHold ? `All ${claims.length} claims hold.` : `${failures} of ${claims.length} claims do not hold.`;
  printResult({ status: allHold ? "ok" : "rejected", message, claims, skipped }, allHold, options, `\n${message}`);
}

/** Checks the experiments or challenges one after another. It prints each report as it comes, and then a summary. */
export async function printClaimReports<Subject>(
  subjects: Subject[],
  options: JsonOption,
  check: (runner: Runner, subject: Subject) => AsyncIterable<ClaimReport>,
): Promise<void> {
  const runner = new Runner();
  const reports: ClaimReport[] = [];
  try {
    // With no sandbox, this fails once and says why, instead of failing every claim.
    await runner.worker.sandbox();
    for (const subject of subjects) {
      for await (const report of check(runner, subject)) {
        reports.push(report);
        if (!options.json) console.log(describeReport(report));
      }
    }
  } finally {
    await runner.close();
  }
  printSummary(reports, options);
}
