// Grades an attempt at a challenge, and checks that a challenge grades its own examples rightly.
import { whyNotGradable } from "../jobs/gradingJobs";
import type { Caller, Runner } from "../jobs/runner";
import type { GradingRequest } from "../jobs/task";
import { languages } from "../languages";
import { type Grade, type Grading, ungraded } from "../protocol/grades";
import type { SourceFile } from "../protocol/jobs";
import { LANGUAGES } from "../protocol/languages";
import { describeGrading, GRADE_TITLES } from "../protocol/wording/grades";
import type { Challenge } from "./challenges";
import type { ClaimReport } from "./check";

const KEEP_THE_INTERFACE =
  " That is in the code that calls yours: keep the names and signatures that the original has.";

function filesOf({ language, trial }: Challenge, attempt: string): SourceFile[] {
  const files = languages[language].challengeFiles?.(attempt, trial);
  if (!files) throw new Error(`A challenge cannot be written in ${LANGUAGES[language].title}.`);
  return files;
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
  const result = await runner.complete(request, caller);
  const grading = result.grading ?? ungraded({ status: result.status, message: result.message, cause: result.cause });
  const firstError = grading.diagnostics.find(({ severity }) => severity === "error");
  if (!firstError || firstError.file === LANGUAGES[language].snippetFile) return grading;
  const withoutFullStop = grading.message.replace(/\.$/, "");
  return { ...grading, message: `${withoutFullStop}.${KEEP_THE_INTERFACE}` };
}

/**
 * The model solution must be right, and the fast wrong answer must be caught. With `timed`, the thresholds must also
 * tell the solution from the original.
 */
export async function checkChallenge(runner: Runner, challenge: Challenge, timed: boolean): Promise<ClaimReport> {
  const cases: [title: string, source: string, expected: Grade][] = [
    ["The model solution", challenge.solution, timed ? "stretch" : "correct"],
    ["The fast wrong answer", challenge.wrong, "wrong"],
  ];
  if (timed) cases.push(["The original", challenge.original, "too-slow"]);
  const report: ClaimReport = { experiment: challenge.name, toolchain: challenge.toolchain, claims: [] };
  const skipped = whyNotGradable(challenge, runner.worker.measuringCores.length);
  if (skipped) return { ...report, skipped };
  for (const [title, source, expected] of cases) {
    const grading = await gradeAttempt(runner, challenge, source, { timed });
    const holds = grading.grade === expected;
    const says = `${title}: ${holds && grading.timing ? describeGrading(grading) : GRADE_TITLES[expected]}`;
    report.claims.push({ says, refutation: holds ? undefined : describeGrading(grading) });
  }
  return report;
}
