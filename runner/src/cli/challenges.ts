import { join } from "node:path";
import { type Challenge, loadChallenges } from "../experiments/challenges";
import { gradeAttempt, proveChallenge } from "../experiments/grading";
import { Runner } from "../jobs/runner";
import { describeGrading } from "../protocol/wording/grades";
import { describeProgress } from "../protocol/wording/progress";
import { isPassing } from "../statistics/grades";
import { type ExamplesOptions, reportOn } from "./experiments";
import { exampleFolders } from "./folders";
import { readSource } from "./request";
import { finish, showStatus, UsageError } from "./terminal";

function choose(names: string[], { examples }: ExamplesOptions): Challenge[] {
  const found = (examples ? [examples] : exampleFolders()).toReversed().flatMap((folder) => loadChallenges(folder));
  const all = [...new Map(found.map((challenge) => [challenge.name, challenge])).values()];
  if (all.length === 0)
    throw new UsageError(`No folder in ${join(examples ?? "examples", "challenges")} has a challenge.yaml.`);
  const known = all.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`There is no challenge "${unknown}". Choose from ${known.join(", ")}.`);
  return all.filter(({ name }) => names.length === 0 || names.includes(name));
}

export async function grade(name: string, path: string, options: ExamplesOptions & { timing: boolean }): Promise<void> {
  const challenge = choose([name], options)[0] as Challenge;
  const runner = new Runner();
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort()).once("SIGTERM", () => interrupt.abort());
  try {
    const { content } = await readSource(path, name, runner.limits);
    const grading = await gradeAttempt(runner, challenge, content, {
      timed: options.timing,
      signal: interrupt.signal,
      onProgress: (progress) => showStatus(describeProgress(progress)),
    });
    const { failing, output } = grading;
    const sections = { Given: failing?.given, Expected: failing?.expected, Got: failing?.got, Output: output };
    const details = Object.entries(sections).flatMap(([title, text]) => (text ? [`\n${title}:\n${text}`] : []));
    showStatus("");
    const good = isPassing(grading.grade) || grading.grade === "correct";
    finish(grading, good, options, [describeGrading(grading), ...details].join("\n"));
  } finally {
    await runner.close();
  }
}

export function checkChallenges(names: string[], options: ExamplesOptions & { timing?: boolean }): Promise<void> {
  return reportOn(choose(names, options), options, async function* (runner, challenge) {
    yield await proveChallenge(runner, challenge, options.timing ?? false);
  });
}
