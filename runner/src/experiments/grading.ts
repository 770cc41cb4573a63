import { whyNotGradable } from "../jobs/gradingJobs";
import type { Caller, Runner } from "../jobs/runner";
import type { GradingRequest } from "../jobs/task";
import { harnessSources } from "../languages/sources";
import { type Grade, type Grading, ungraded } from "../protocol/grades";
import type { SourceFile } from "../protocol/jobs";
import { LANGUAGES } from "../protocol/languages";
import { describeGrading, GRADE_TITLES } from "../protocol/wording/grades";
import type { Challenge } from "./challenges";
import type { Report } from "./check";

const KEEP_THE_INTERFACE =
  " That is in the code that calls yours: keep the names and signatures that the original has.";

/** The learner's file, with the trial and the harness that plays it. Their line numbers stay their own. */
function filesOf({ language, trial }: Challenge, source: string): SourceFile[] {
  const name = LANGUAGES[language].snippetFile;
  const harness = harnessSources("challenge").filter((file) => file.name.endsWith(".java") === (language === "java"));
  if (language === "java") return [...harness, { name: "Trial.java", content: trial }, { name, content: source }];
  const content = `${source}\n\n#include "trial.h"\n#include "hotpath_main.h"\n`;
  return [{ name, content }, { name: "trial.h", content: trial }, ...harness];
}

/** Without `timed`, it only checks the answers. */
export async function gradeAttempt(
  runner: Runner,
  challenge: Challenge,
  source: string,
  { timed = true, ...caller }: Caller & { timed?: boolean } = {},
): Promise<Grading> {
  const { language, toolchain, flags, cores, features, checked, pass, stretch } = challenge;
  const files = filesOf(challenge, challenge.original);
  const builds = [
    { toolchain, flags },
    { toolchain, flags, files: filesOf(challenge, source) },
  ];
  const rules = { cores, features, checked, timed: challenge.timed, pass, stretch };
  const request: GradingRequest = { kind: "challenge", language, files, libraries: [], builds, rules, timed };
  const {
    status,
    message,
    cause,
    grading = ungraded({ status, message, cause }),
  } = await runner.complete(request, caller);
  const firstError = grading.diagnostics.find(({ severity }) => severity === "error");
  const elsewhere = firstError !== undefined && firstError.file !== LANGUAGES[language].snippetFile;
  return elsewhere ? { ...grading, message: grading.message.replace(/\.?$/, `.${KEEP_THE_INTERFACE}`) } : grading;
}

/** The model solution must be right and the fast wrong one caught. With `timed`, the thresholds must also part them. */
export async function proveChallenge(runner: Runner, challenge: Challenge, timed: boolean): Promise<Report> {
  const cases: [title: string, source: string, expected: Grade][] = [
    ["The model solution", challenge.solution, timed ? "stretch" : "correct"],
    ["The fast wrong answer", challenge.wrong, "wrong"],
  ];
  if (timed) cases.push(["The original", challenge.original, "too-slow"]);
  const report: Report = { experiment: challenge.name, toolchain: challenge.toolchain, findings: [] };
  const skipped = whyNotGradable(challenge, runner.worker.measuringCores.length);
  if (skipped) return { ...report, skipped };
  for (const [title, source, expected] of cases) {
    const grading = await gradeAttempt(runner, challenge, source, { timed });
    const holds = grading.grade === expected;
    const says = `${title}: ${holds && grading.timing ? describeGrading(grading) : GRADE_TITLES[expected]}`;
    report.findings.push({ says, refutation: holds ? undefined : describeGrading(grading) });
  }
  return report;
}
